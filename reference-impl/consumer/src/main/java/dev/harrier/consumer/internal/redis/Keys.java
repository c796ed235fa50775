package dev.harrier.consumer.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

/** The library's key names. They are a stored format: a change would forget every record. */
public final class Keys {
  /** What every key starts with. */
  public static final String PREFIX = "harrier:";

  /** A sorted set of presence keys, since a scan would have to pass every inbox record. */
  public static final String ROSTER = "harrier:roster";

  /** As the roster, for the records of wedged consumers. */
  public static final String WEDGED_ROSTER = "harrier:roster:wedged";

  public static final String AUDIT = "harrier:audit";

  /** A hash of desired states, by whom each is for. */
  public static final String ORDERS = "harrier:orders:v1";

  /** The Pub/Sub channel that tells of new orders. */
  public static final String WAKE = "harrier:wake";

  private Keys() {}

  /** A hash of who has taken up a command's orders, and when. */
  public static String acknowledgements(long sequence) {
    return "harrier:acks:v1:" + sequence;
  }

  public static String presence(String group, String instance) {
    return scope("presence", group) + instance;
  }

  /** Where a wedged consumer writes its presence record instead. */
  public static String wedged(String group, String instance) {
    return scope("wedged", group) + instance;
  }

  /** What an id is appended to for its inbox record. */
  public static String inbox(String group) {
    return scope("inbox:v1", group);
  }

  /** As {@link #inbox}, with the group as the hash tag that chooses a cluster's slot. */
  public static String taggedInbox(String group) {
    return "harrier:inbox:v1:{" + URLEncoder.encode(group, UTF_8) + "}:";
  }

  /** What an id is appended to for its claim. */
  public static String claims(String group) {
    return scope("claim:v1", group);
  }

  /** What an id is appended to for the cached copy of its SQL record. */
  public static String cache(String group) {
    return scope("cache:v1", group);
  }

  /** Adds the hash tag that keeps a key in one slot of a cluster with the others that have it. */
  static String inOneSlot(String key) {
    return PREFIX + "{fleet}:" + key.substring(PREFIX.length());
  }

  /** The group is encoded, so that a colon in it cannot reach into another group's ids. */
  private static String scope(String kind, String group) {
    return PREFIX + kind + ":" + URLEncoder.encode(group, UTF_8) + ":";
  }
}
