package dev.harrier.harness.stack;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server's releases that share a major and a minor number, such as 4.2. */
public record Series(int major, int minor) {
  /** The oldest series that RabbitMQ's makers support. */
  public static final Series SUPPORTED_RABBITMQ = new Series(4, 2);

  private static final Pattern START = Pattern.compile("(\\d{1,6})(?:\\.(\\d{1,6}))?");

  /** False where the version does not tell: "3" may mean 3.13. */
  public boolean isNewerThan(String version) {
    Matcher given = START.matcher(version);
    if (!given.lookingAt()) {
      return false;
    }
    int givenMajor = Integer.parseInt(given.group(1));
    return (givenMajor != major || given.group(2) == null)
        ? givenMajor < major
        : Integer.parseInt(given.group(2)) < minor;
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
