package dev.harrier.fleet.control;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Chooses which of a version's instances a rollout gives work to. */
record InstanceChoice(Rollout rollout) {
  /** The instances that a rollout may use. Those that consume come first, so that few change. */
  List<Instance> available(Snapshot now, Predicate<String> versions) {
    List<Instance> usable =
        now.group(rollout.group()).stream()
            .filter(each -> versions.test(each.version()))
            .filter(each -> !each.heartbeat().wedged() && !each.isSetAside())
            .toList();
    return Selector.spread(usable).stream()
        .sorted(
            Comparator.comparing(Instance::serves)
                .thenComparing(Instance::hasWork)
                .thenComparing(this::hadWork)
                .reversed())
        .toList();
  }

  private boolean hadWork(Instance instance) {
    return rollout.hadWork().contains(instance.name());
  }

  /**
   * The instances that had the work, and others of their versions in place of any that are gone.
   */
  List<Instance> baselineAmong(List<Instance> usable) {
    List<Instance> picked = new ArrayList<>(usable.stream().filter(this::hadWork).toList());
    for (Instance each : usable) {
      long have = picked.stream().filter(other -> other.version().equals(each.version())).count();
      if (!hadWork(each) && have < rollout.baseline().getOrDefault(each.version(), 0)) {
        picked.add(each);
      }
    }
    for (Instance each : usable) {
      if (picked.size() < rollout.floor() && !picked.contains(each)) {
        picked.add(each);
      }
    }
    return picked;
  }
}
