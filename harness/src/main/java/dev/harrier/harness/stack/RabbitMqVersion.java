package dev.harrier.harness.stack;

import java.util.Optional;
import java.util.regex.Pattern;

/** A release of RabbitMQ, such as 4.2.5, or a series, such as 4.2. */
public record RabbitMqVersion(String text) {
  /** The setting behind {@code --rabbitmq}. */
  public static final String SETTING = "harrier.rabbitmq.version";

  private static final Pattern FORM = Pattern.compile("\\d{1,4}(\\.\\d{1,4}){0,2}(-[\\w.]+)?");

  public RabbitMqVersion {
    if (!FORM.matcher(text).matches()) {
      throw new SetupException(
          "--rabbitmq and %s take a version such as 4.2 or 4.2.5, not \"%s\"."
              .formatted(Settings.keyOf(SETTING), text));
    }
  }

  /** The version that the user asks for, if any. */
  public static Optional<RabbitMqVersion> askedIn(Settings settings) {
    return settings.get(SETTING).map(text -> new RabbitMqVersion(text.replaceFirst("^[vV]", "")));
  }

  /** Whether a broker's own version is this release, or one of this series. */
  public boolean includes(String release) {
    return (dotted(release) + ".").startsWith(dotted(text) + ".");
  }

  private static String dotted(String version) {
    return version.replaceAll("[-+]", ".");
  }

  @Override
  public String toString() {
    return text;
  }
}
