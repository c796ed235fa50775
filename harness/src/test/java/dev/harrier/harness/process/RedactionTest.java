package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
  private static final String OWN = Redaction.PASSWORD_PREFIX + "0123456789abcdef".repeat(2);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DB_PASSWORD",
        "PGPASSWORD",
        "RABBITMQ_PASS",
        "MYSQL_PWD",
        "Pwd",
        "GITHUB_TOKEN",
        "AWS_SECRET_ACCESS_KEY",
        "STRIPE_KEY",
        "apiKey",
        "--password",
        "-Dspring.rabbitmq.password"
      })
  void theseLookSecret(String name) {
    assertThat(Redaction.looksSecret(name)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "OLDPWD",
        "PATH",
        "ROUTING_KEY",
        "routing-key",
        "PASSWORD_FILE",
        "BYPASS",
        "AUTHOR",
        ""
      })
  void theseDoNot(String name) {
    assertThat(Redaction.looksSecret(name)).isFalse();
  }

  @Test
  void secretsAreFoundInVariablesUrlsAndOptions() {
    Redaction redaction =
        Redaction.of(
            Map.of(
                "SIGNING_KEY", "first line\r\nsécond line",
                "DATABASE_URL", "postgres://app:p%40ssw0rd@db/app",
                "JDBC", "jdbc:postgresql://db/app?user=app&password=in-a-query&ssl=false",
                "USE_TOKEN", "true",
                "QUEUE", "orders"),
            List.of(
                "run", "--token", "after-a-space", "--api-key=after-a-sign", "--name", "plain"));

    assertThat(
            redaction.apply(
                "first line|sécond line|p%40ssw0rd|p@ssw0rd|in-a-query|after-a-space|after-a-sign|"
                    + OWN))
        .isEqualTo("***|***|***|***|***|***|***|***");
    assertThat(redaction.apply("line 1: after-a-sp...")).isEqualTo("line 1: ***");
    assertThat(redaction.apply("true orders plain app é")).isEqualTo("true orders plain app é");
  }

  @Test
  void aUrlLosesOnlyItsPassword() {
    assertThat(Redaction.ofUrls("amqp://app:s3@cret@host:5672/v and http://host:80/a@b"))
        .isEqualTo("amqp://app:***@host:5672/v and http://host:80/a@b");
  }

  @Property(tries = 300, seed = "1")
  void outputIsHiddenTheSameWhereverItIsCut(@ForAll long seed) {
    Random random = new Random(seed);
    Redaction redaction = Redaction.of(Map.of("A_TOKEN", "xyzw", "B_TOKEN", "zwzwé"), List.of());
    List<String> parts = List.of("xyzw", "zwzwé", "xy", "zw", "é", "\n", " ", OWN, "harrier");
    String text =
        random.ints(40, 0, parts.size()).mapToObj(parts::get).collect(Collectors.joining());
    byte[] bytes = text.getBytes(UTF_8);
    Masker masker = redaction.masker();
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    for (int at = 0; at < bytes.length; ) {
      int count = Math.min(bytes.length - at, 1 + random.nextInt(12));
      shown.writeBytes(masker.next(Arrays.copyOfRange(bytes, at, at + count), count, false));
      at += count;
    }
    shown.writeBytes(masker.next(bytes, 0, true));

    assertThat(shown.toString(UTF_8))
        .isEqualTo(redaction.apply(text))
        .doesNotContain("xyzw", "zwzwé", "0123", "cdef");
    assertThat(shown.toString(UTF_8).chars().filter(c -> c == '\n').count())
        .isEqualTo(text.chars().filter(c -> c == '\n').count());
  }
}
