package dev.harrier.consumer.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisConfigTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis://my_redis:6379               | my_redis:6379 |       |       | 0 | false
          redis://pw@h/                       | h:6379        |       | pw    | 0 | false
          redis://:p:w+@h:1/12                | h:1           |       | p:w+  | 12 | false
          REDISS://a%3Ab:p%40w@h:/3?timeout=5 | h:6379        | a:b   | p@w   | 3 | true
          """)
  void aUrlIsReadIntoItsParts(
      String url, String address, String user, String password, int database, boolean tls) {
    RedisConfig config = RedisConfig.parse(url);

    assertThat(config).hasToString(address);
    assertThat(config.getUser()).isEqualTo(user);
    assertThat(config.getPassword()).isEqualTo(password);
    assertThat(config.getDatabase()).isEqualTo(database);
    assertThat(config.usesTls()).isEqualTo(tls);
  }

  @ParameterizedTest
  @CsvSource({
    "redis://u:12/hunter2@h, percent-encode",
    "redis://u:hunter2%@h, percent-encode",
    "redis://u:12?hunter2@h, percent-encode",
    "redis://u:hunter2@x@h, percent-encode",
    "amqp://u:hunter2@h, must look like redis://",
    "redis://u:hunter2@h/first, database must be a number",
    "redis://u:hunter2@h:70000, port must be from 1 to 65535"
  })
  void aMistakeIsNamedWithoutThePassword(String url, String advice) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisConfig.parse(url))
        .withMessageContaining(advice)
        .withMessageNotContaining("hunter2")
        .withNoCause();
  }
}
