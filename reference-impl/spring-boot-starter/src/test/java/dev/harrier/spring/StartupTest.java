package dev.harrier.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Message;
import dev.harrier.spring.HarrierListener.InboxKind;
import dev.harrier.spring.internal.HarrierAutoConfiguration;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** A listener that could not work ends the application at its start, with the cause. */
class StartupTest {
  /** Stands for the broker and the database, and never answers. */
  @AutoClose
  private final ServerSocket silent = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));

  StartupTest() throws IOException {}

  static class Replies {
    @HarrierListener(queue = "q")
    CompletableFuture<String> on(String body) {
      return CompletableFuture.completedFuture(body);
    }
  }

  static class Asynchronous {
    @Async
    @HarrierListener(queue = "q")
    void on(String body) {}
  }

  static class TwoPayloads {
    @HarrierListener(queue = "q")
    void on(String body, String header) {}
  }

  static class KeyWithoutClaim {
    @HarrierListener(queue = "q")
    void on(@IdempotencyKey String key) {}
  }

  static class OwnTransaction {
    @HarrierListener(queue = "q")
    @Transactional(propagation = Propagation.REQUIRES_NEW)
    void on(String body) {}
  }

  static class BareKey {
    @HarrierListener(queue = "q", key = "orderId")
    void on(String body) {}
  }

  static class KeyWithoutPayload {
    @HarrierListener(queue = "q", key = "payload.orderId")
    void on(Message message) {}
  }

  static class Range {
    @HarrierListener(queue = "q", concurrency = "2-8")
    void on(String body) {}
  }

  static class Typed {
    @HarrierListener(queue = "q", inbox = InboxKind.NONE)
    void on(List<Integer> numbers) {}
  }

  static class GroupWithoutInbox {
    @HarrierListener(queue = "q", inbox = InboxKind.NONE, groupCommit = true)
    void on(String body) {}
  }

  static class StrictGroup {
    @HarrierListener(queue = "q", groupCommit = true)
    @Transactional(isolation = Isolation.SERIALIZABLE)
    void on(String body) {}
  }

  static class Ten {
    @HarrierListener(queue = "a", concurrency = "6")
    void first(String body) {}

    @HarrierListener(queue = "b")
    void second(String body) {}
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        Arguments.of(Replies.class, "must return void"),
        Arguments.of(Asynchronous.class, "must not be @Async"),
        Arguments.of(TwoPayloads.class, "one payload"),
        Arguments.of(KeyWithoutClaim.class, "needs inbox = CLAIMS"),
        Arguments.of(OwnTransaction.class, "must join the inbox's transaction"),
        Arguments.of(BareKey.class, "must read payload, headers or routingKey"),
        Arguments.of(KeyWithoutPayload.class, "needs a payload parameter"),
        Arguments.of(Range.class, "concurrency must be one number"),
        Arguments.of(Typed.class, "needs a Jackson mapper bean"),
        Arguments.of(GroupWithoutInbox.class, "groupCommit needs the JDBC inbox"),
        Arguments.of(Ten.class, "set spring.datasource.url"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void namesTheMethodAndItsMistake(Class<?> listener, String advice) {
    assertThatThrownBy(() -> start(List.of(), HarrierAutoConfiguration.class, listener))
        .cause()
        .hasMessageContainingAll("@HarrierListener " + listener.getSimpleName() + ".", advice);
  }

  @Test
  void aPoolOfTheDefaultSizeIsTooSmallForTenHandlers() {
    List<String> settings = Service.withoutJpa("spring.rabbitmq.listener.simple.concurrency=4");

    assertThatThrownBy(() -> start(settings, Service.Base.class, Ten.class))
        .rootCause()
        .hasMessageContainingAll("has 10 connections", "need 11", "maximum-pool-size");
  }

  @Test
  void aSharedTransactionCannotHaveOneListenersIsolation() {
    assertThatThrownBy(() -> start(Service.WITHOUT_JPA, Service.Base.class, StrictGroup.class))
        .rootCause()
        .hasMessageContaining("must leave out isolation");
  }

  @Test
  void aMisspeltSettingIsAnError() {
    assertThatThrownBy(
            () -> start(List.of("harrier.listener.retension=7d"), HarrierAutoConfiguration.class))
        .hasStackTraceContaining("harrier.listener.retension");
  }

  @Test
  void listenersWaitIfBootsAreToldTo() {
    List<String> settings = List.of("spring.rabbitmq.listener.simple.auto-startup=false");

    try (var context = start(settings, HarrierAutoConfiguration.class, Ten.class)) {
      assertThat(context.getBean(Broker.class).consumers()).isEmpty();
    }
  }

  private ConfigurableApplicationContext start(List<String> settings, Class<?>... sources) {
    String server = "127.0.0.1:" + silent.getLocalPort();
    return new SpringApplicationBuilder(sources)
        .properties(settings.toArray(String[]::new))
        .properties(
            "spring.rabbitmq.addresses=" + server,
            "spring.datasource.url=jdbc:postgresql://" + server + "/none")
        .run();
  }
}
