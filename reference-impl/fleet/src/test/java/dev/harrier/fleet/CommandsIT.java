package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandsIT extends OnARig {
  @Test
  void theLastConsumerOfAQueueGoesOnlyByForce() {
    QueueConsumer a = rig.start("a", "1");
    rig.start("b", "2");

    rig.ok("offline --version 2 --reason test");
    for (String command : List.of("offline a", "drain --group orders", "exit --version 1")) {
      assertThat(rig.run(command + " --reason test"))
          .isEqualTo(
              new Rig.Said(
                  1, "That would leave orders with no consumer. Add --force to do it anyway.\n"));
    }
    assertThat(a.state()).isEqualTo(State.ONLINE);
    rig.ok("drain a --force --reason test");
    assertThat(a.state()).isEqualTo(State.OFFLINE);
  }

  @Test
  void aConsumerThatWasJustKilledDoesNotCountAsTheOneThatRemains() throws Exception {
    QueueConsumer a = rig.start("a", "1");
    rig.startProcess("killed").destroyForcibly().waitFor();
    assertThat(rig.fleet.snapshot().instances()).hasSize(2);

    Rig.Said said = rig.run("offline a --reason test");

    assertThat(said.text()).contains("That would leave orders with no consumer");
    assertThat(said.code()).isOne();
    assertThat(a.state()).isEqualTo(State.ONLINE);
    eventually(() -> assertThat(rig.ok("status")).contains("killed: silent"));
  }

  @Test
  void twoOperatorsAtOnceCannotTakeBothConsumers() {
    rig.start("a", "1");
    rig.start("b", "1");
    for (int round = 0; round < 3; round++) {
      CompletableFuture<Rig.Said> other =
          CompletableFuture.supplyAsync(
              () -> rig.run("offline a --reason race"), task -> new Thread(task).start());
      assertThat(List.of(rig.run("offline b --reason race").code(), other.join().code()))
          .containsExactlyInAnyOrder(0, 1);
      rig.ok("online --group orders --reason again");
    }
  }

  @Test
  void offlineOutlastsARestartAndDrainAndExitDoNot() {
    rig.start("stays", "1");
    List<QueueConsumer> first = Stream.of("a", "b", "c").map(name -> rig.start(name, "1")).toList();
    rig.ok("offline a --reason test");
    rig.ok("drain b --reason test");
    rig.ok("exit c --reason test");
    first.forEach(QueueConsumer::close);
    eventually(() -> assertThat(rig.fleet.snapshot().instances()).hasSize(1));

    List<State> seen = new CopyOnWriteArrayList<>();
    rig.listed(
        rig.describe("a", "1")
            .onChange(event -> seen.add(event.to()))
            .start(Inbox.none(), message -> {}),
        State.OFFLINE);
    rig.start("b", "1");
    rig.start("c", "1");
    assertThat(seen).doesNotContain(State.ONLINE);
  }

  @Test
  void aStandbyIsWokenOnlyByAGroupOrderThatCameAfterIt() {
    rig.start("a", "1");
    rig.ok("online --group orders --reason earlier");
    QueueConsumer standby =
        rig.describe("b", "1").initiallyOffline().start(Inbox.none(), message -> {});

    eventually(
        () ->
            assertThat(rig.fleet.snapshot().instances())
                .hasSize(2)
                .allMatch(each -> each.presence().order() > 0));
    assertThat(standby.state()).isEqualTo(State.OFFLINE);
    rig.ok("online --group orders --reason later");
    assertThat(standby.state()).isEqualTo(State.ONLINE);
  }

  @Test
  void statusAndWatchShowTheFleetAndOddTextStaysText() throws IOException {
    rig.start("a:&=%é", "1");
    rig.start("b", "1");
    rig.ok("degrade a:&=%é --reason x&goal=STOPPED\u001b[2J");
    StringWriter watch = rig.spawn("watch --every 100ms");

    assertThat(rig.ok("status")).containsPattern("a:&=%é +orders +1 +degraded").contains("2 of 2");
    assertThat(new ObjectMapper().readTree(rig.ok("status --json")).findValuesAsText("state"))
        .containsExactly("degraded", "online");
    eventually(
        () ->
            assertThat(watch.toString())
                .contains("2 of 2", "x&goal=STOPPED")
                .doesNotContain("\u001b"));
    assertThat(rig.run("offline b nobody --reason typo").text())
        .contains("No live instance matches nobody");
    assertThat(rig.run("online --group orders --count 1 --reason none").text())
        .contains("would change only 0");
  }

  @Test
  void parkedMessagesAreListedAndReplayed() {
    AtomicBoolean mended = new AtomicBoolean();
    List<String> done = new CopyOnWriteArrayList<>();
    QueueConsumer a =
        rig.describe("a", "1")
            .start(
                Inbox.none(),
                message -> {
                  if (!mended.get()) {
                    throw new DoNotRetryException("no currency");
                  }
                  done.add(message.id());
                })
            .await(State.ONLINE, Rig.PATIENCE);
    rig.publish("m1");
    rig.publish("m2");
    eventually(() -> assertThat(a.stats().parked()).isEqualTo(2));
    mended.set(true);
    String where = " orders --amqp " + rig.amqpUrl;

    assertThat(rig.ok("parked list" + where)).contains("m1", "no currency", "2 of 2 shown");
    assertThat(rig.ok("parked replay --id m2 --reason mended" + where)).contains("Replayed 1.");
    eventually(() -> assertThat(done).containsExactly("m2"));
    assertThat(rig.ok("parked list --json" + where)).contains("m1").doesNotContain("m2");
    assertThat(rig.ok("audit")).contains("parked replay");
  }
}
