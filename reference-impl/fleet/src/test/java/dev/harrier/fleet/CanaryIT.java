package dev.harrier.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.fleet.control.AuditEntry;
import java.util.List;
import org.junit.jupiter.api.Test;

class CanaryIT extends OnARig {
  private static long online(List<QueueConsumer> consumers) {
    return consumers.stream().filter(each -> each.state() == State.ONLINE).count();
  }

  @Test
  void newInstancesComeOnlineBeforeOldOnesGoAndOneCommandRollsBack() {
    List<QueueConsumer> old = rig.start("1", 4);
    List<QueueConsumer> fresh = rig.start("2", 4);
    rig.load();
    rig.ok("canary 2 0% --measure 0s --reason start");

    String said = rig.ok("canary 2 26% --measure 2s --reason trial");
    assertThat(said)
        .contains("asked 26%, and the instance count allows 25% (1 of 4)")
        .containsPattern("Measured (1[5-9]|2\\d|3[0-4])(\\.\\d)?% of");
    rig.ok("canary 2 100% --measure 0s --reason release");
    assertThat(List.of(online(old), online(fresh))).containsExactly(0L, 4L);
    assertThat(
            rig.audit(200).stream()
                .filter(each -> each.reason().equals("release"))
                .map(AuditEntry::what)
                .filter(what -> what.matches(".*-> (online|draining)")))
        .map(what -> what.endsWith("online"))
        .containsExactly(true, true, true, false, false, false);

    rig.ok("rollback --measure 0s --reason regret");
    assertThat(List.of(online(old), online(fresh))).containsExactly(4L, 0L);
    rig.listed(rig.describe("late", "2").start(Inbox.none(), message -> {}), State.OFFLINE);
  }

  @Test
  void aShiftNeitherLosesCapacityNorWakesWhatAnOperatorTookOff() {
    List<QueueConsumer> old = rig.start("1", 3);
    rig.start("2", 1);
    rig.ok("offline v1-0 --reason repair");

    assertThat(rig.run("canary 2 100% --reason test").text())
        .contains("1 consuming in place of 2", "--force");
    rig.ok("canary 2 100% --force --measure 0s --reason test");
    rig.ok("rollback --measure 0s --reason test");
    assertThat(old)
        .map(QueueConsumer::state)
        .containsExactly(State.OFFLINE, State.ONLINE, State.ONLINE);
  }

  @Test
  void anInstanceThatIsUpgradedUnderItsOldNameFollowsItsNewVersion() {
    QueueConsumer old = rig.start("orders-0", "1");
    rig.start("orders-1", "2");
    rig.ok("canary 2 100% --measure 0s --reason release");
    old.close();
    Rig.eventually(() -> assertThat(rig.fleet.snapshot().instances()).hasSize(1));

    assertThat(rig.start("orders-0", "2").state()).isEqualTo(State.ONLINE);
  }

  @Test
  void ifTheNewVersionCannotSubscribeNothingIsTakenOff() {
    QueueConsumer old = rig.start("old", "1");
    rig.listed(
        rig.broker("2")
            .consumer("misspelt")
            .group("orders")
            .initiallyOffline()
            .instance("new")
            .start(Inbox.none(), message -> {}),
        State.OFFLINE);

    Rig.Said said = rig.run("canary 2 100% --wait 500ms --reason test");
    assertThat(said.code()).isOne();
    assertThat(said.text()).contains("new is starting", "No instance was taken off");
    assertThat(old.state()).isEqualTo(State.ONLINE);
  }
}
