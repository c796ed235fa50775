package dev.harrier.spring;

import static dev.harrier.spring.Service.EVENTS;
import static dev.harrier.spring.Service.ORDERS;
import static dev.harrier.spring.Service.eventually;
import static dev.harrier.spring.Service.withoutJpa;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.tracing.Tracer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;

/** Probes, shutdown, meters and traces. */
@Tag("slow")
class OperationsIT {
  private static final String TRACE = "0af7651916cd43dd8448eb211c80319c";

  @AutoClose private final Service service = new Service(PostgresStore.ID);

  OperationsIT() throws Exception {}

  static class Gated {
    final Semaphore gate = new Semaphore(0);

    @Autowired JdbcTemplate jdbc;
    @Autowired HarrierOutbox outbox;

    @HarrierListener(queue = ORDERS)
    void on(Message message) {
      gate.acquireUninterruptibly();
      jdbc.update("INSERT INTO sale VALUES (?, 1)", message.id());
      outbox.send("", EVENTS, message.id());
    }
  }

  @Test
  void theProbesFollowTheConsumer() throws Exception {
    service.start(
        withoutJpa(
            "spring.main.web-application-type=servlet",
            "management.endpoint.health.probes.enabled=true",
            "management.endpoint.health.show-details=always",
            "harrier.listener.handler-timeout=500ms"),
        Gated.class);
    QueueConsumer consumer = service.broker().consumers().get(0);
    eventually(
        () -> assertThat(health("harrier").body()).contains("\"UP\"", "\"orders\":\"ONLINE\""));
    assertProbes(200, 200);

    consumer.goOffline("test", "to be unready");
    assertProbes(200, 503);
    eventually(() -> assertThat(health("harrier").body()).contains("OUT_OF_SERVICE", "OFFLINE"));

    consumer.goOnline("test", "to be wedged");
    service.publish("stuck", "");
    assertProbes(503, 503);
    assertThat(health("harrier").body()).contains("DOWN");
    service.context.getBean(Gated.class).gate.release();
  }

  @Test
  void aShutdownFinishesWhatIsHeldBeforeThePoolCloses() throws Exception {
    // The drain is not cut short by Spring's own patience.
    service.start(withoutJpa("spring.lifecycle.timeout-per-shutdown-phase=1ms"), Gated.class);
    QueueConsumer consumer = service.broker().consumers().get(0);
    Semaphore gate = service.context.getBean(Gated.class).gate;
    service.publish("held", "");
    eventually(() -> assertThat(gate.hasQueuedThreads()).isTrue());

    CompletableFuture<Void> closed = CompletableFuture.runAsync(service.context::close);
    eventually(() -> assertThat(consumer.state()).isEqualTo(State.DRAINING));
    gate.release();
    closed.join();

    assertThat(service.sales()).containsExactly("held");
    assertThat(service.take(EVENTS)).hasSize(1);
    assertThat(consumer.stats().applied()).isOne();
  }

  @Test
  void aLazyApplicationOnVirtualThreadsCanBeRestartedAndClosedTwice() throws Exception {
    service.start(
        withoutJpa("spring.main.lazy-initialization=true", "spring.threads.virtual.enabled=true"),
        Gated.class);
    service.context.getBean(Gated.class).gate.release(2);
    service.publish("before", "");
    service.awaitSettled(1);

    service.context.stop();
    service.publish("before", "");
    service.publish("after", "");
    service.context.start();
    eventually(() -> assertThat(service.sales()).containsExactlyInAnyOrder("before", "after"));
    service.context.close();
    service.context.close();

    assertThat(service.take(EVENTS)).hasSize(2);
  }

  static class Traced {
    final List<String> traces = new CopyOnWriteArrayList<>();

    @Autowired Tracer tracer;
    @Autowired HarrierOutbox outbox;

    @HarrierListener(queue = ORDERS)
    void on(Message message) {
      traces.add(tracer.currentSpan().context().traceId());
      outbox.send("", EVENTS, message.attempt());
      if (message.attempt() < 3) {
        throw new IllegalStateException("not yet");
      }
    }
  }

  @Test
  void aTraceContinuesThroughBothKindsOfRetryAndTheOutboxAndAllIsMetered() throws Exception {
    service.start(
        withoutJpa(
            "harrier.listener.retry.immediate=1",
            "harrier.listener.retry.delayed=1",
            "harrier.listener.retry.first-delay=50ms"),
        Traced.class);
    String parent = "00-" + TRACE + "-b7ad6b7169203331-01";

    service.publish("a", "", Map.of("traceparent", parent));

    service.awaitSettled(1);
    assertThat(service.context.getBean(Traced.class).traces).containsExactly(TRACE, TRACE, TRACE);
    MeterRegistry meters = service.context.getBean(MeterRegistry.class);
    eventually(
        () -> assertThat(meters.get("harrier.outbox.published").functionCounter().count()).isOne());
    assertThat(
            meters.get("harrier.consumer.retried").tag("queue", ORDERS).functionCounter().count())
        .isEqualTo(2);
    assertThat(meters.get("harrier.listener").tag("error", "IllegalStateException").timer().count())
        .isEqualTo(2);
    assertThat(service.take(EVENTS))
        .singleElement()
        .extracting(event -> event.getProps().getHeaders().get("traceparent"))
        .asString()
        .startsWith("00-" + TRACE)
        .isNotEqualTo(parent);
  }

  @Test
  void theMigrationsRunBeforeTheOutboxMakesItsTables() {
    service.start(
        withoutJpa(
            "spring.sql.init.mode=always",
            "spring.sql.init.schema-locations=classpath:migration.sql"),
        Traced.class);

    assertThat(service.sql.queryForList("SELECT * FROM earlier_tables", String.class))
        .containsExactly("sale");
  }

  private void assertProbes(int liveness, int readiness) {
    eventually(
        () ->
            assertThat(List.of(health("liveness").statusCode(), health("readiness").statusCode()))
                .containsExactly(liveness, readiness));
  }

  private HttpResponse<String> health(String path) throws Exception {
    String port = service.context.getEnvironment().getProperty("local.server.port");
    URI address = URI.create("http://127.0.0.1:" + port + "/actuator/health/" + path);
    return HttpClient.newHttpClient()
        .send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
  }
}
