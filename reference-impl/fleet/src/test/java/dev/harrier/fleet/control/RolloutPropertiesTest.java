package dev.harrier.fleet.control;

import static dev.harrier.fleet.control.SimulatedFleet.GROUP;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.State;
import dev.harrier.fleet.control.SimulatedFleet.Member;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random commands, restarts of instances and restarts of Redis, with the invariants after each. */
class RolloutPropertiesTest {
  private static final List<String> VERSIONS = List.of("1", "2", "3");

  @Test
  void theInvariantsHoldInEveryHistory() {
    Map<String, Integer> reached = new TreeMap<>();
    for (int seed = 0; seed < Integer.getInteger("harrier.histories", 300); seed++) {
      History history = new History(new Random(seed), reached);
      try {
        for (int step = 0; step < 30; step++) {
          history.step();
        }
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("Seed " + seed + ":\n" + String.join("\n", history.log), e);
      }
    }
    assertThat(reached)
        .containsOnlyKeys(
            "exact rollback",
            "rollback beside an excluded version",
            "degrade beside offline instances",
            "online beside an excluded version",
            "orders lost")
        .allSatisfy((what, times) -> assertThat(times).as(what).isGreaterThan(20));
  }

  /** One history, with its own account of what the operator has asked for. */
  private static final class History {
    final List<String> log = new ArrayList<>();
    private final SimulatedFleet fleet = new SimulatedFleet();
    private final Random random;
    private final Map<String, Integer> reached;
    private final List<SimulatedFleet.Saved> saved = new ArrayList<>();

    /** Versions that a rollout took all work from, and that have not been named since. */
    private final Set<String> out = new HashSet<>();

    /** Instances that were taken off by name, and that no online has included since. */
    private final Set<Member> takenOff = new HashSet<>();

    /** Who consumed before the canary; null once anything but shares has happened since. */
    private List<Member> beforeCanary;

    private boolean noCanary = true;
    private String canary = "";

    History(Random random, Map<String, Integer> reached) {
      this.random = random;
      this.reached = reached;
      fleet.add("1", false, false);
      for (String version : VERSIONS) {
        for (int i = 2 + random.nextInt(3); i > 0; i--) {
          boolean standby = random.nextInt(version.equals("1") ? 4 : 2) == 0;
          Member added = fleet.add(version, standby, !standby && random.nextInt(3) == 0);
          log.add(added.name + (standby ? " standby" : "") + (added.firstRelease ? " old" : ""));
        }
      }
    }

    void step() {
      saved.add(fleet.save());
      Map<String, State> before = fleet.states();
      try {
        switch (random.nextInt(10)) {
          case 0, 1, 2 -> give(any(VERSIONS), any(List.of(0.0, 0.1, 0.3, 0.3, 0.9, 1.0)));
          case 3, 4 -> rollBack();
          case 5, 6, 7 ->
              send(any(List.of(Action.ONLINE, Action.OFFLINE, Action.DEGRADE, Action.DRAIN)));
          case 8 -> restartInstance(any(fleet.members));
          default -> restartRedis();
        }
      } catch (Refusal refusal) {
        log.add("  refused: " + refusal.getMessage());
        assertThat(fleet.states()).as("a refused command changes nothing").isEqualTo(before);
      }
      log.add("  " + fleet.states());
      assertThat(names(each -> out.contains(each.version))).as("excluded, yet consuming").isEmpty();
      assertThat(names(takenOff::contains)).as("taken off by name, yet consuming").isEmpty();
    }

    private void give(String version, double share) {
      log.add("canary " + version + " " + share);
      List<Member> before = fleet.consuming(each -> true);
      Set<String> working = versions(before);
      Set<String> mayWake = new HashSet<>(working);
      mayWake.add(version);
      // A baseline is woken again when its canary's share falls.
      Rollout.read(fleet.snapshot(), GROUP)
          .filter(each -> !noCanary)
          .ifPresent(
              each -> {
                mayWake.addAll(each.baseline().keySet());
                mayWake.add(each.version());
              });
      fleet.give(version, share);
      Set<String> after = versions(fleet.consuming(each -> true));
      assertThat(mayWake).as("the versions that may consume").containsAll(after);
      assertThat(after.contains(version)).isEqualTo(share > 0);
      if (noCanary) {
        beforeCanary = before.stream().filter(each -> !each.version.equals(version)).toList();
        canary = version;
      }
      // An exact rollback is owed until the work is back, or a promoted canary is the new baseline.
      boolean ofCanary = version.equals(canary);
      if (share == 0 || (!ofCanary && (share == 1 || working.equals(Set.of(canary))))) {
        beforeCanary = null;
      }
      noCanary = false;
      out.removeAll(after);
      if (share == 0) {
        out.add(version);
      } else if (share == 1) {
        VERSIONS.stream().filter(each -> !each.equals(version)).forEach(out::add);
      }
    }

    private void rollBack() {
      log.add("rollback");
      Set<String> working = versions(fleet.consuming(each -> true));
      Rollout record = Rollout.read(fleet.snapshot(), GROUP).orElse(null);
      fleet.rollBack();
      List<Member> after = fleet.consuming(each -> true);
      if (beforeCanary != null) {
        assertThat(after)
            .map(each -> each.name)
            .as("who consumed before the canary")
            .isEqualTo(beforeCanary.stream().map(each -> each.name).toList());
        count("exact rollback", true);
        count("rollback beside an excluded version", !out.isEmpty());
      }
      assertThat(record.baseline().keySet()).containsAll(versions(after));
      out.removeAll(record.baseline().keySet());
      working.stream().filter(each -> !record.baseline().containsKey(each)).forEach(out::add);
      beforeCanary = null;
      noCanary = true;
    }

    private void send(Action action) {
      Member one = any(fleet.members);
      int reach = random.nextInt(4);
      Selector selector =
          new Selector(
              GROUP,
              reach == 1 ? one.version : null,
              reach == 2 ? List.of(one.name) : List.of(),
              reach == 3 ? 1 : null);
      Predicate<Member> selected =
          each -> reach == 1 ? each.version.equals(one.version) : reach != 2 || each == one;
      log.add(action.text() + " " + selector);
      Map<String, State> before = fleet.states();
      Map<String, State> starting = fleet.statesAfterRestart();
      fleet.send(action, selector);
      Map<String, State> startingNow = fleet.statesAfterRestart();
      for (Member each : fleet.members) {
        if (!selected.test(each)) {
          assertThat(each.goal)
              .as(each.name + " was not selected")
              .isEqualTo(before.get(each.name));
        }
        if (action != Action.ONLINE || !selected.test(each)) {
          assertThat(woken(before.get(each.name), each.goal)).as(each.name + " woken").isFalse();
          assertThat(woken(starting.get(each.name), startingNow.get(each.name)))
              .as(each.name + " woken by its next restart")
              .isFalse();
        }
        if (selected.test(each) && reach != 3 && before.get(each.name).isSubscribed()) {
          assertThat(each.goal).as(each.name + " was selected").isEqualTo(action.goal);
        }
      }
      count(
          "degrade beside offline instances",
          action == Action.DEGRADE && before.containsValue(State.OFFLINE));
      count(
          "online beside an excluded version",
          action == Action.ONLINE && reach == 0 && !out.isEmpty());
      if (action == Action.ONLINE) {
        takenOff.removeIf(each -> selected.test(each) && (reach != 3 || each.goal.isSubscribed()));
        if (reach == 1 || reach == 2) {
          out.remove(one.version);
          noCanary = false;
        }
      } else if (action == Action.OFFLINE && reach == 2) {
        takenOff.add(one);
      }
      beforeCanary = null;
    }

    private void restartInstance(Member member) {
      log.add("restart " + member.name);
      fleet.restart(member);
      beforeCanary = null;
    }

    /** From any earlier moment, or with no data. */
    private void restartRedis() {
      int from = random.nextInt(saved.size());
      log.add("Redis restarts as it was before step " + from);
      Map<String, State> before = fleet.states();
      Map<String, State> starting = fleet.statesAfterRestart();
      Rollout record = Rollout.read(fleet.snapshot(), GROUP).orElse(null);
      count("orders lost", !saved.get(from).equals(fleet.save()));
      fleet.restartRedis(saved.get(from), random.nextBoolean());
      assertThat(fleet.states()).as("orders never go back in time").isEqualTo(before);
      assertThat(fleet.statesAfterRestart()).isEqualTo(starting);
      assertThat(Rollout.read(fleet.snapshot(), GROUP).orElse(null)).isEqualTo(record);
    }

    private static boolean woken(State before, State after) {
      return after.isSubscribed() && !before.isSubscribed();
    }

    private Stream<String> names(Predicate<Member> filter) {
      return fleet.consuming(filter).stream().map(each -> each.name);
    }

    private static Set<String> versions(List<Member> members) {
      return members.stream().map(each -> each.version).collect(toSet());
    }

    private void count(String what, boolean happened) {
      if (happened) {
        reached.merge(what, 1, Integer::sum);
      }
    }

    private <T> T any(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
