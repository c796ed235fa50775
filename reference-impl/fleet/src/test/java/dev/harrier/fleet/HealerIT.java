package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HealerIT extends OnARig {
  private static final String HEAL = "heal --group orders --every 100ms --wedged-after 300ms ";

  @TempDir private Path folder;

  private QueueConsumer wedged() {
    QueueConsumer sick =
        rig.describe("sick", "1").start(Inbox.none(), message -> new CountDownLatch(1).await());
    rig.listed(sick, State.ONLINE);
    rig.publish("m1");
    return sick;
  }

  /** A command that leaves a new file each time that it runs. */
  private String command() {
    return " -- mktemp " + folder + "/{group}-{wanted}-XXXXXX";
  }

  private String[] requests() {
    return folder.toFile().list();
  }

  @Test
  void oneOfTwoHealersStartsAReplacementAndDrainsTheSickOneOnlyOnceThatIsOnline() {
    QueueConsumer sick = wedged();
    List<StringWriter> healers =
        Stream.generate(() -> rig.spawn(HEAL + "--floor 3 --ceiling 9" + command()))
            .limit(2)
            .toList();

    eventually(
        () ->
            assertThat(healers.toString()).contains("sick is wedged", "another healer is acting"));
    eventually(() -> assertThat(requests()).singleElement().asString().startsWith("orders-4-"));
    assertThat(sick.state()).isEqualTo(State.ONLINE);

    QueueConsumer heir = rig.start("heir", "1");
    rig.listed(sick, State.OFFLINE);
    eventually(() -> assertThat(heir.stats().applied()).isOne());
    assertThat(requests()).hasSize(1);
    assertThat(rig.ok("audit")).containsPattern("sick +drain +healer +sick is wedged");
  }

  @Test
  void withNoReplacementTheSickOneStaysAndAttemptsEndAtTheCeiling() {
    QueueConsumer sick = wedged();
    StringWriter healer =
        rig.spawn(
            HEAL + "--floor 1 --ceiling 3 --online-within 200ms --cooldown 700ms" + command());

    eventually(
        () ->
            assertThat(healer.toString())
                .contains("no replacement came online", "cooldown has not passed", "ceiling of 3"));
    assertThat(requests()).hasSize(2);
    assertThat(sick.state()).isEqualTo(State.ONLINE);
    rig.ok("exit sick --force --within 100ms --wait 5s --reason test");
  }

  @Test
  void aDryRunOnlySaysAndAFailingCommandIsReported() {
    wedged();
    StringWriter dry = rig.spawn(HEAL + "--dry-run --floor 1 --ceiling 3" + command());

    eventually(() -> assertThat(dry.toString()).contains("Would run [mktemp", "then drain sick"));
    assertThat(rig.ok("audit")).doesNotContain("healer");
    StringWriter failing = rig.spawn(HEAL + "--ceiling 3 -- false");
    eventually(() -> assertThat(failing.toString()).contains("failed with exit code 1"));
    assertThat(requests()).isEmpty();
    rig.ok("exit sick --force --within 100ms --reason test");
  }

  @Test
  void aFiringAlertForItsGroupReplacesTheConsumerThatItNames() throws Exception {
    QueueConsumer named = rig.start("a", "1");
    String url =
        Rig.urlIn(rig.spawn(HEAL + "--listen 0 --exit --floor 1 --ceiling 3" + command()))
            + "/alerts";
    String alert =
        """
        {"version": "4", "alerts": [{"status": "%s", "labels": {"alertname": "Slow", "group": "%s", "consumer": "a"}}]}""";

    assertThat(
            Rig.request(url, alert.formatted("firing", "orders"), "Authorization", "Bearer no")
                .statusCode())
        .isEqualTo(401);
    assertThat(Rig.request(url, alert.formatted("resolved", "orders")).body()).contains(":0");
    assertThat(Rig.request(url, alert.formatted("firing", "others")).body()).contains(":0");
    assertThat(Rig.request(url, alert.formatted("firing", "orders")).body()).contains(":1");
    eventually(() -> assertThat(requests()).hasSize(1));
    rig.start("heir", "1");
    named.await(State.STOPPED, Rig.PATIENCE);
  }
}
