package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Runs the examples of the outbox's page. */
class OutboxManualIT extends OutboxTestBase {
  OutboxManualIT() {
    super(OutboxDatabase.POSTGRESQL);
  }

  @Test
  void theExamplesPublishAndShowInProbesAndMeters() throws Exception {
    DataSource dataSource = pool;
    MeterRegistry registry = new SimpleMeterRegistry();
    InetSocketAddress address = new InetSocketAddress("127.0.0.1", 0);

    Outbox outbox = broker.outbox(dataSource);
    try (Connection transaction = dataSource.getConnection()) {
      transaction.setAutoCommit(false);
      // Your SQL goes here.
      Outgoing paid = Outgoing.of("paid").withOrderKey("order-7");
      outbox.send(transaction, Destination.queue("orders"), paid);
      transaction.commit();
    }
    HealthEndpoint health = HealthEndpoint.start(address, List.of(outbox));
    new OutboxMeters(outbox).bindTo(registry);

    rig.own(health);
    awaitStored();
    assertThat(rig.ready(QUEUE)).isOne();
    eventually(() -> assertThat(get(health, "/ready")).isEqualTo("200 outbox amqp ONLINE\n"));
    assertThat(registry.get("harrier.outbox.published").functionCounter().count()).isOne();

    commit(outbox, Destination.queue("missing"), message("stuck"));
    eventually(() -> assertThat(registry.get("harrier.outbox.failing").gauge().value()).isOne());
    assertThat(get(health, "/ready")).startsWith("200").contains("1 failing", "message stuck");

    pool.close();
    eventually(() -> assertThat(get(health, "/ready")).startsWith("503").contains("the database"));
    assertThat(registry.get("harrier.outbox.ready").gauge().value()).isZero();
    assertThat(get(health, "/live")).startsWith("200");
    outbox.close();
    assertThat(get(health, "/live")).startsWith("503 outbox amqp STOPPED");
  }

  @Test
  void thePageQuotesThem() throws IOException {
    String source =
        Files.readString(Path.of("src/test/java/dev/harrier/consumer/OutboxManualIT.java"));
    String page = Files.readString(Path.of("../../docs/outbox.md"));

    assertThat(Pattern.compile("```java(.*?)```", Pattern.DOTALL).matcher(page).results())
        .isNotEmpty()
        .allSatisfy(block -> assertThat(source).containsIgnoringWhitespaces(block.group(1)));
  }

  private static String get(HealthEndpoint health, String path)
      throws IOException, InterruptedException {
    URI uri = URI.create("http://127.0.0.1:" + health.address().getPort() + path);
    HttpResponse<String> response =
        HttpClient.newHttpClient()
            .send(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body();
  }
}
