package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What health says when a consumer is subscribed and cannot do all of its job. */
class ReadinessTest extends RigTestBase {
  @ParameterizedTest
  @CsvSource({"^$, false", "^$, true", ".*, true"})
  void aUserWhoMayNotWriteConsumesAndSaysWhatItCannotDo(String configure, boolean sideQueuesExist) {
    rig.declarePlain();
    if (sideQueuesExist) {
      rig.broker()
          .consumer(QUEUE)
          .start(Inbox.redis(), APPEND)
          .await(State.ONLINE, PATIENCE)
          .close();
    }
    QueueConsumer consumer =
        rig.broker(rig.urlOfUser(configure, "^$", "^orders$"), rig.redisUrl())
            .consumer(QUEUE)
            .drainDeadline(Duration.ofMillis(200))
            .start(
                Inbox.redis(),
                message -> message.id().equals("bad") ? null : APPEND.handle(message))
            .await(State.ONLINE, PATIENCE);
    assertThat(consumer.problem().orElse("")).contains("cannot retry or park", "ACCESS_REFUSED");
    assertThat(consumer.isReady()).isTrue();

    rig.publish("a", "bad", "b");

    eventually(() -> assertThat(rig.effects()).containsExactly("a", "b"));
    eventually(() -> assertThat(consumer.isReady()).isFalse());
    assertThat(consumer.problem().orElse("")).contains("cannot copy", "ACCESS_REFUSED");
    assertThat(consumer.stats().held()).isOne();
  }

  @Test
  void messagesWithNoIdShowAtOnceWithTheRemedy() throws IOException {
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM).start(Inbox.redis(), APPEND).await(State.ONLINE, PATIENCE);
    HealthEndpoint health =
        rig.own(HealthEndpoint.start(new InetSocketAddress("127.0.0.1", 0), consumer));
    assertThat(consumer.problem()).isEmpty();

    rig.send(QUEUE, List.of(Outgoing.of("no id")));

    eventually(() -> assertThat(consumer.stats().parked()).isOne());
    HttpURLConnection ready =
        (HttpURLConnection)
            URI.create("http://127.0.0.1:" + health.address().getPort() + "/ready")
                .toURL()
                .openConnection();
    assertThat(ready.getResponseCode()).isEqualTo(503);
    assertThat(new String(ready.getErrorStream().readAllBytes(), UTF_8))
        .contains("message_id", "key(");
    rig.publish("a");
    rig.send(QUEUE, List.of(Outgoing.of("a stray")));
    eventually(
        () -> assertThat(consumer.stats().parked() + consumer.stats().applied()).isEqualTo(3));
    assertThat(consumer.isReady()).isTrue();
  }

  @Test
  void aStallOfAnyOtherCauseShowsAfterTheHandlersTimeout() {
    CompletableFuture<RedisHandler> made = new CompletableFuture<>();
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM)
            .handlerTimeout(Duration.ofMillis(500))
            .startFrom(Inbox.redis(), made::join)
            .await(State.ONLINE, PATIENCE);

    rig.publish("a");

    eventually(() -> assertThat(consumer.isReady()).isFalse());
    assertThat(consumer.problem().orElse("")).contains("has finished none");
    made.complete(APPEND);
    eventually(() -> assertThat(consumer.isReady()).isTrue());
  }
}
