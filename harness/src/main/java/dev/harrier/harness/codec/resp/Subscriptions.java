package dev.harrier.harness.codec.resp;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * Counts a connection's subscriptions from the server's confirmations. In RESP 2 only that tells a
 * published message from a reply, since both are arrays.
 */
final class Subscriptions {
  private static final Pattern VERB = Pattern.compile("[PS]?(?:UN)?SUBSCRIBE");
  private static final Set<String> MESSAGES = Set.of("MESSAGE", "PMESSAGE", "SMESSAGE");

  private long channels;
  private long patterns;
  private long shardChannels;
  private boolean pushesAreArrays;

  static boolean isChangedBy(String verb) {
    return VERB.matcher(verb).matches();
  }

  /** Whether the value is a push message or a confirmation, while this verb awaits its reply. */
  boolean isPush(Value value, String awaited) {
    if (value.type() != '*') {
      return value.type() == '>';
    }
    String kind = value.keyword(0);
    boolean subscribed = pushesAreArrays && channels + patterns + shardChannels > 0;
    return (subscribed && MESSAGES.contains(kind))
        || ((subscribed || kind.equals(awaited)) && isChangedBy(kind));
  }

  /** Returns how many subscriptions of the confirmed kind there now are. */
  long confirm(Value confirmation) {
    pushesAreArrays = confirmation.type() == '*';
    long count = Long.parseLong(confirmation.word(2));
    switch (confirmation.keyword(0)) {
      case "SSUBSCRIBE", "SUNSUBSCRIBE" -> {
        shardChannels = count;
        return shardChannels;
      }
      // The server gives one sum for channels and patterns.
      case "PSUBSCRIBE", "PUNSUBSCRIBE" -> {
        patterns = count - channels;
        return patterns;
      }
      default -> {
        channels = count - patterns;
        return channels;
      }
    }
  }

  void clear() {
    channels = 0;
    patterns = 0;
    shardChannels = 0;
  }
}
