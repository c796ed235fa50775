package dev.harrier.scenarios;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Subject files whose command is a shell script, in which {@code consume} runs a Java class. */
final class Scripts {
  static final String PLAIN = "dev.harrier.scenarios.flawed.Plain";
  static final String IN_REDIS = "effects: {source: redis, list: effects}";

  private Scripts() {}

  /** {@code rest} goes on from the lines of {@code env}. */
  static String write(Path folder, String script, String rest) throws IOException {
    Files.writeString(
        folder.resolve("script.sh"),
        "consume() { \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \"$@\"; }\n" + script);
    return Files.writeString(
            folder.resolve("script.yaml"),
            """
            command: [sh, script.sh]
            env:
              JAVA: ${java}
              CLASSPATH: ${harrier.classpath}
              AMQP_URL: ${amqp.url}
              REDIS_URL: ${redis.url}
              QUEUE: ${queue}
              WORK_MILLIS: ${work.millis}
            """
                + rest)
        .toString();
  }
}
