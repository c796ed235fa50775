package dev.harrier.spring.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.autoconfigure.service.connection.ConnectionDetails;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.io.DefaultResourceLoader;

/** Building a broker checks its settings, and connects to nothing. */
class SettingsTest {
  private final DefaultListableBeanFactory beans = new DefaultListableBeanFactory();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dynamic=true                                   | amqp://guest:guest@localhost:5672/%2F
          host=::1;port=1;virtualHost=a/b                | amqp://guest:guest@[::1]:1/a%2Fb
          username=me@x;password=p %41+/,                | amqp://me%40x:p%20%2541%2B%2F%2C@localhost:5672/%2F
          ssl.enabled=true                               | amqps://guest:guest@localhost:5671/%2F
          ssl.enabled=true;host=x;addresses=a:1, b       | amqps://guest:guest@a:1/%2F,amqps://guest:guest@b/%2F
          addresses=AMQPS://u:p%40+%@a/%2f,b:2           | amqps://u:p%40%2B%25@a/%2F,amqps://u:p%40%2B%25@b:2/%2F
          addresses=amqp://u@a;password=p;virtual-host=v | amqp://u:p@a/v
          """)
  void rabbit(String settings, String uris) {
    Binder binder = binder("spring.rabbitmq.", settings);

    assertThat(RabbitSettings.read(binder).uris()).isEqualTo(uris);
    build(binder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          host=r;password=p@;database=2                  | redis://:p%40@r:6379/2
          port=1;username=u;password=p;ssl.enabled=true  | rediss://u:p@localhost:1/0
          url=redis://u:p@r:1/3;host=x;ssl.enabled=true  | rediss://u:p@r:1/3
          cluster.nodes=a:1,b:2;ssl.enabled=true         | rediss-cluster://a:1,b:2
          url=rediss://:p@x/1;sentinel.master=m;sentinel.nodes=a:1 | rediss-sentinel://:p@a:1/1?sentinelMasterId=m
          sentinel.master=m;sentinel.nodes=a:1,b:2;sentinel.username=s;sentinel.password=&;password=p | redis-sentinel://:p@a:1,b:2/0?sentinelMasterId=m&sentinelUsername=s&sentinelPassword=%26
          """)
  void redis(String settings, String url) {
    Binder binder = binder("spring.data.redis.", settings);

    assertThat(BrokerSettings.redisUrl(binder, new ServiceConnections(beans))).contains(url);
    build(binder);
  }

  @ParameterizedTest
  @CsvSource({
    "spring.data.redis.timeout=1s,",
    "spring.data.redis.ssl.bundle=b;harrier.redis.enabled=false,",
    "spring.data.redis.ssl.bundle=b;harrier.redis.url=rediss://own, rediss://own"
  })
  void bootsRedisIsUsedOnlyIfItIsNamedAndWanted(String settings, String url) {
    assertThat(
            BrokerSettings.redisUrl(binder("", settings), new ServiceConnections(beans))
                .orElse(null))
        .isEqualTo(url);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rabbitmq.ssl.enabled=true;rabbitmq.addresses=amqp://u:hunter2@a | TLS is asked for
          rabbitmq.addresses=amqps://a,amqp://u:hunter2@b                 | TLS is asked for
          rabbitmq.addresses=amqps://u:hunter2@a/v?verify=verify_none     | with no query
          rabbitmq.ssl.verify-hostname=false                              | always verified
          rabbitmq.ssl.validate-server-certificate=false                  | always verified
          rabbitmq.ssl.algorithm=SSLv3                                    | ssl.algorithm
          rabbitmq.ssl.bundle=missing                                     | no SSL bundles
          rabbitmq.ssl.enabled=true;rabbitmq.ssl.trust-store=classpath:no | cannot be read
          rabbitmq.requested-heartbeat=0                                  | heartbeat
          data.redis.host=r;data.redis.ssl.bundle=b                       | harrier.redis.url
          data.redis.masterreplica.nodes=a:1                              | names no primary
          data.redis.url=http://:hunter2@r                                | must look like
          """)
  void whatCannotBeHonouredIsRefused(String settings, String reason) {
    assertThatThrownBy(() -> build(binder("spring.", settings)))
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hunter2");
  }

  /** The shape that Boot's interface of this name has in each version. */
  interface RabbitConnectionDetails extends ConnectionDetails {
    record Address(String host, int port) {}

    List<Address> getAddresses();

    default String getPassword() {
      return "p/w";
    }
  }

  /** The shape that Boot's interface of this name has, and its RedisConnectionDetails. */
  interface DataRedisConnectionDetails extends ConnectionDetails {
    interface Standalone {
      String getHost();

      default int getPort() {
        return 8;
      }
    }

    Standalone getStandalone();
  }

  @Test
  void connectionDetailsReplaceTheProperties() {
    beans.registerSingleton(
        "rabbit",
        (RabbitConnectionDetails) () -> List.of(new RabbitConnectionDetails.Address("box", 7)));
    beans.registerSingleton("redis", (DataRedisConnectionDetails) () -> () -> "box");
    Binder binder = binder("spring.", "rabbitmq.host=production;data.redis.host=production");
    ServiceConnections connections = new ServiceConnections(beans);

    assertThat(connections.rabbit(RabbitSettings.read(binder)).map(RabbitSettings::uris))
        .contains("amqp://guest:p%2Fw@box:7/%2F");
    assertThat(BrokerSettings.redisUrl(binder, connections)).contains("redis://box:8/0");
  }

  private void build(Binder binder) {
    BrokerSettings.builder(binder, beans, new StoreFiles(new DefaultResourceLoader()))
        .build()
        .close();
  }

  private static Binder binder(String prefix, String settings) {
    Map<String, String> values =
        Stream.of(settings.split(";"))
            .map(setting -> setting.split("=", 2))
            .collect(Collectors.toMap(pair -> prefix + pair[0], pair -> pair[1]));
    return new Binder(new MapConfigurationPropertySource(values));
  }
}
