package dev.harrier.harness.stack.launch;

import dev.harrier.harness.stack.RabbitMqVersion;
import dev.harrier.harness.stack.Series;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackVersions;
import java.util.Optional;

/** Which versions of RabbitMQ and Redis are refused, and which get a warning. */
final class VersionRules {
  /** Older ones have no at-least-once dead-lettering, and would lose messages by themselves. */
  private static final Series OLDEST_RABBITMQ = new Series(3, 10);

  /** Older ones cannot read a stream from after an id. */
  private static final Series OLDEST_REDIS = new Series(6, 2);

  private static final String GET_CURRENT =
      "For a current one, pass --rabbitmq %s with Docker running, or with micromamba, mamba or conda on PATH."
          .formatted(Series.SUPPORTED_RABBITMQ);

  private VersionRules() {}

  /** Throws unless the started servers are new enough, and the broker is the one asked for. */
  static void require(Settings settings, StackVersions started) {
    requireRabbitMq(started.rabbitmq());
    String redis = started.stores().get("Redis");
    if (redis != null && OLDEST_REDIS.isNewerThan(redis)) {
      throw new SetupException(
          ("Redis %s is too old: Harrier needs %s or later. Start Docker, or point"
                  + " HARRIER_REDIS_PATH at a newer one, such as conda-forge's redis-server.")
              .formatted(redis, OLDEST_REDIS));
    }
    Optional<RabbitMqVersion> asked = RabbitMqVersion.askedIn(settings);
    if (asked.isPresent() && !asked.get().includes(started.rabbitmq())) {
      throw new SetupException(
          "RabbitMQ %s was asked for, but this %s stack has %s. %s"
              .formatted(asked.get(), started.kind(), started.rabbitmq(), remedy(started.kind())));
    }
  }

  private static String remedy(StackKind kind) {
    return switch (kind) {
      case DOCKER -> "Unset HARRIER_RABBITMQ_IMAGE.";
      case EXTERNAL -> "Use --stack docker or --stack native.";
      case NATIVE, AUTO ->
          "Point HARRIER_RABBITMQ_PATH at that version, or unset it and either start Docker or put"
              + " micromamba, mamba or conda on PATH.";
    };
  }

  static void requireRabbitMq(String version) {
    if (OLDEST_RABBITMQ.isNewerThan(version)) {
      throw new SetupException(
          "RabbitMQ %s is too old: Harrier needs %s or later. %s"
              .formatted(version, OLDEST_RABBITMQ, GET_CURRENT));
    }
  }

  /** What to tell the user of a broker that is out of support. */
  static Optional<String> supportNote(String version) {
    return Series.SUPPORTED_RABBITMQ.isNewerThan(version)
        ? Optional.of(
            "RabbitMQ %s is out of support, and verdicts can differ between versions. %s"
                .formatted(version, GET_CURRENT))
        : Optional.empty();
  }
}
