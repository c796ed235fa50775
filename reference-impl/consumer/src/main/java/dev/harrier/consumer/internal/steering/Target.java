package dev.harrier.consumer.internal.steering;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.internal.support.Require;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whom an order is for.
 *
 * @param name the version, instance or run; empty for a whole group
 */
public record Target(Reach reach, String group, String name) {
  /** From the widest to the narrowest. */
  public enum Reach {
    GROUP,
    VERSION,
    INSTANCE,
    /** One consumer until it stops. Its successor under the same name is not bound. */
    RUN;

    /** Whether it can include more than one consumer. */
    public boolean isWide() {
      return this == GROUP || this == VERSION;
    }
  }

  public static Target group(String group) {
    return new Target(Reach.GROUP, group, "");
  }

  public static Target of(Reach reach, Presence consumer) {
    Identity identity = consumer.identity();
    String name =
        switch (reach) {
          case GROUP -> "";
          case VERSION -> identity.version();
          case INSTANCE -> identity.instance();
          case RUN -> consumer.run();
        };
    return new Target(reach, identity.group(), name);
  }

  /** Every target that includes this consumer. */
  public static List<Target> allOf(Presence consumer) {
    return Stream.of(Reach.values()).map(reach -> of(reach, consumer)).toList();
  }

  /** Its field in the hash of orders. */
  public String field() {
    return reach + ":" + URLEncoder.encode(group, UTF_8) + ":" + name;
  }

  static Target parse(String field) {
    String[] parts = field.split(":", 3);
    Require.that(parts.length == 3, "not a target");
    return new Target(Reach.valueOf(parts[0]), URLDecoder.decode(parts[1], UTF_8), parts[2]);
  }
}
