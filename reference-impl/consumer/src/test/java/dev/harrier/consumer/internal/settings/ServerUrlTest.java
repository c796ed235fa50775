package dev.harrier.consumer.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerUrlTest {
  @ParameterizedTest
  @CsvSource({
    "my_redis, my_redis",
    "_mq.shop_default., _mq.shop_default.",
    "redis.1a, redis.1a",
    "mq-.internal, mq-.internal",
    "bücher.test, xn--bcher-kva.test",
    "[::1], ::1",
    "[fe80::1%25eth0], fe80::1%eth0",
    "[fe80::1%eth0], fe80::1%eth0"
  })
  void anyHostThatAResolverTakesIsAccepted(String written, String host) {
    assertThat(ServerUrl.parse("redis://u:p@" + written + ":7/2"))
        .contains(new ServerUrl("redis", "u", "p", host, 7, "2", false));
    assertThat(Node.parse("amqp://" + written).host()).isEqualTo(host);
  }
}
