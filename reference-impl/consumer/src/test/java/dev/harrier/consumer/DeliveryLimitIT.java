package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.process.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that end or overfill the process, on a queue that drops what comes back too often. */
class DeliveryLimitIT extends RigTestBase {
  @TempDir Path folder;

  /** Appends each id to a file, and halts on those that begin with {@code killer}. */
  public static final class Service {
    public static void main(String[] args) {
      Path effects = Path.of(System.getProperty("effects"));
      Broker.builder()
          .settings(SettingsSource.environment())
          .build()
          .consumer("orders")
          .concurrency(Integer.getInteger("handlers"))
          .start(
              Inbox.none(),
              message -> {
                if (message.id().startsWith("killer")) {
                  Runtime.getRuntime().halt(1);
                }
                Thread.sleep(message.body().length > 1000 ? 50 : 2);
                Files.writeString(
                    effects,
                    message.id() + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
              });
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 1", "3, 4, 4"})
  void killersAreParkedAndCostTheOthersNothing(int instances, int handlers, int killers)
      throws IOException {
    rig.declarePlain();
    List<String> killerIds = ids(0, killers).stream().map(id -> "killer-" + id).toList();
    for (int i = 0; i < killers; i++) {
      rig.publish(killerIds.get(i));
      rig.publish(ids(30 * i, 30 * i + 30));
    }
    ParkedMessages parked = rig.broker().parked(QUEUE);
    List<Child> running = new ArrayList<>();
    AtomicInteger starts = new AtomicInteger();

    Awaitility.await()
        .pollInSameThread()
        .atMost(Duration.ofSeconds(80))
        .untilAsserted(
            () -> {
              running.removeIf(child -> !child.isAlive());
              while (running.size() < instances) {
                running.add(start(handlers, starts.incrementAndGet()));
              }
              assertThat(effects()).hasSameElementsAs(ids(0, 30 * killers));
              assertThat(parked.count()).isGreaterThanOrEqualTo(killers);
            });

    assertThat(parked.list(100))
        .allMatch(each -> each.cause().contains("may kill the process"))
        .map(each -> each.message().id())
        .hasSameElementsAs(killerIds);
    assertThat(starts.get() - instances).as("deaths").isLessThanOrEqualTo(6 * killers);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void bodiesThatTogetherExceedTheHeapAreAllHandled(boolean subscribedFirst) throws IOException {
    rig.declarePlain();
    List<Outgoing> large = ids(0, 80).stream().map(Outgoing.of(new byte[2 << 20])::withId).toList();
    rig.send(QUEUE, subscribedFirst ? List.of() : large);
    Child child = start(1, 0);
    eventually(() -> assertThat(rig.consumers(QUEUE)).isOne());

    rig.send(QUEUE, subscribedFirst ? large : List.of());

    eventually(() -> assertThat(effects()).as(child.tail(20)).hasSize(80));
    assertThat(effects()).containsExactlyInAnyOrderElementsOf(ids(0, 80));
    assertThat(child.tail(1000)).doesNotContain("OutOfMemoryError");
  }

  @Test
  void messagesThatOnlySharedManyReturnsAreNotParked() {
    rig.declarePlain();
    rig.publish(ids(0, 30));
    for (int round = 0; round < 18; round++) {
      eventually(() -> assertThat(rig.ready(QUEUE)).isEqualTo(30));
      rig.amqp(
          channel -> {
            for (int i = 0; i < 30; i++) {
              channel.basicGet(QUEUE, false);
            }
            return null;
          });
    }

    QueueConsumer consumer = rig.broker().consumer(QUEUE).start(Inbox.redis(), APPEND);

    rig.assertEffects(consumer, ids(0, 30));
    assertThat(consumer.stats().parked()).isZero();
    rig.publish(ids(30, 40));
    eventually(() -> assertThat(consumer.stats().prefetch()).isEqualTo(100));
  }

  private Child start(int handlers, int serial) throws IOException {
    return rig.startJvm(
        Service.class,
        Rig.AMQP_ONLY,
        folder.resolve(serial + ".log"),
        rig.amqpUrl(),
        rig.redisUrl(),
        "-Xmx96m",
        "-Dhandlers=" + handlers,
        "-Deffects=" + folder.resolve("effects"));
  }

  private List<String> effects() throws IOException {
    Path file = folder.resolve("effects");
    return Files.exists(file) ? Files.readAllLines(file) : List.of();
  }
}
