package dev.harrier.consumer.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.URLEncoder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis://h                                         | SINGLE   | h:6379        | ''  | -1
          redis://h/2?timeout=5&Replicas=1                  | SINGLE   | h:6379        | ''  | 1
          redis-sentinel://a,b:1#main                       | SENTINEL | a:26379,b:1   | main | -1
          Redis-Sentinel://pw@a:1, [::1]:2,/3#my%20m        | SENTINEL | a:1,::1:2     | my m | -1
          redis-sentinel://a?sentinelMasterId=m&timeout=5s  | SENTINEL | a:26379       | m   | -1
          rediss-sentinel://a/?replicas=0#m                 | SENTINEL | a:26379       | m   | 0
          redis-cluster://u:p@my_a,b:7001                   | CLUSTER  | my_a:6379,b:7001 | '' | -1
          rediss-cluster://a/0?replicas=2                   | CLUSTER  | a:6379        | ''  | 2
          """)
  void eachFormIsRead(String text, RedisUrl.Form form, String seeds, String master, int replicas) {
    RedisUrl url = RedisUrl.parse(text);

    assertThat(url.form()).isEqualTo(form);
    assertThat(url).hasToString(seeds);
    assertThat(url.master()).isEqualTo(master);
    assertThat(url.replicas().orElse(-1)).isEqualTo(replicas);
    assertThat(url.seeds()).allMatch(seed -> seed.usesTls() == text.startsWith("rediss"));
    assertThat(url.data().at("x", 1).usesTls()).isEqualTo(text.startsWith("rediss"));
  }

  @Test
  void sentinelsGetNeitherTheDataLoginNorTheDatabase() {
    RedisUrl url = RedisUrl.parse("redis-sentinel://app:pw@a/3#m");

    RedisConfig primary = url.data().at("10.0.0.7", 6380);
    assertThat(primary).hasToString("10.0.0.7:6380");
    assertThat(primary.getUser()).isEqualTo("app");
    assertThat(primary.getPassword()).isEqualTo("pw");
    assertThat(primary.getDatabase()).isEqualTo(3);
    assertThat(url.seeds().get(0).getPassword()).isNull();
    assertThat(url.seeds().get(0).getDatabase()).isZero();
  }

  @Test
  void anyEncodedLoginsAndMasterComeBackAsTheyWere() {
    Random random = new Random(21);
    for (int i = 0; i < 500; i++) {
      String[] parts = {word(random), word(random), word(random), word(random), word(random)};
      Object[] encoded = new Object[parts.length];
      for (int p = 0; p < parts.length; p++) {
        encoded[p] = URLEncoder.encode(parts[p], UTF_8).replace("+", "%20").replace("%2B", "+");
      }

      RedisUrl url =
          RedisUrl.parse(
              "redis-sentinel://%s:%s@a,b?sentinelUsername=%s&sentinelPassword=%s#%s"
                  .formatted(encoded));

      RedisConfig sentinel = url.seeds().get(1);
      assertThat(parts)
          .containsExactly(
              url.data().getUser(),
              url.data().getPassword(),
              sentinel.getUser(),
              sentinel.getPassword(),
              url.master());
    }
  }

  private static String word(Random random) {
    String letters = "ab1 @/?#&%=:,+é{}";
    StringBuilder word = new StringBuilder("w");
    random.ints(6, 0, letters.length()).forEach(i -> word.append(letters.charAt(i)));
    return word.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis://hunter2@a,b                                    | redis-sentinel:// or redis-cluster://
          redis-sentinel://hunter2@a                             | must name one master
          redis-sentinel://a?sentinelMasterId=m&sentinelPassword=x#hunter2 | must name one master
          redis-sentinel://a?sentinelPassword=x&hunter2=y#m      | options are sentinelMasterId
          redis-sentinel://a?sentinelPassword=x&hunter2#m        | percent-encode
          redis-sentinel://a?sentinelPassword=hunter2%#m         | percent-encode
          redis-sentinel://a?sentinelPassword=x@hunter2#m        | percent-encode
          redis-sentinel://x#hunter2@a#m                         | percent-encode
          redis-sentinel://hunter2@,#m                           | must look like
          redis-sentinel://hunter2@a?sentinelUsername=u#m        | needs sentinelPassword
          redis-sentinel://hunter2@a?replica=2#m                 | and replicas
          redis-sentinel://hunter2@a?replicas=-1#m               | from 0 to 99
          redis-sentinel://hunter2@a?replicas=1&replicas=0#m     | twice
          redis-sentinel://hunter2@a,b:70000#m                   | port must be
          redis-cluster://hunter2@a/1                            | only database 0
          redis-cluster://hunter2@a#m                            | only option is replicas
          """)
  void aMistakeIsNamedWithoutThePassword(String url, String advice) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisUrl.parse(url))
        .withMessageContaining(advice)
        .withMessageNotContaining("hunter2")
        .withNoCause();
  }
}
