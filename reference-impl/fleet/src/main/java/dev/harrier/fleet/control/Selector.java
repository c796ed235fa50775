package dev.harrier.fleet.control;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.internal.steering.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which instances a command is for: those that match every part that is given.
 *
 * @param count takes only so many, of those that the command would change
 */
public record Selector(
    @Nullable String group, @Nullable String version, List<String> names, @Nullable Integer count) {

  public Selector {
    Arguments.require(
        group != null || version != null || !names.isEmpty(),
        "Name an instance, a group or a version.");
    Arguments.require(count == null || count >= 1, "The count must be at least 1.");
  }

  /** Refuses a name that matches no instance, or several. */
  List<Instance> matches(Snapshot fleet) {
    List<Instance> matches = fleet.instances().stream().filter(this::includes).toList();
    for (String name : names) {
      List<String> groups =
          matches.stream().filter(each -> each.name().equals(name)).map(Instance::group).toList();
      if (groups.size() != 1) {
        throw new Refusal(
            groups.isEmpty()
                ? "No live instance matches %s."
                    .formatted(new Selector(group, version, List.of(name), null))
                : name + " is in the groups " + String.join(" and ", groups) + ". Name one.");
      }
    }
    return matches;
  }

  /** Applies the count, if there is one. */
  List<Instance> limit(List<Instance> matches, Action action) {
    if (count == null) {
      return matches;
    }
    List<Instance> suited = spread(matches.stream().filter(action::suits).toList());
    if (suited.size() < count) {
      throw new Refusal(
          "Cannot pick %s: \"%s\" would change only %s."
              .formatted(this, action.text(), suited.size()));
    }
    return suited.subList(0, count);
  }

  /** What the orders are addressed to. */
  List<Target> targets(List<Instance> picked, Action action) {
    Target.Reach reach = version == null ? Target.Reach.GROUP : Target.Reach.VERSION;
    if (picked.isEmpty()) {
      return action.standing && group != null
          ? List.of(new Target(reach, group, requireNonNullElse(version, "")))
          : List.of();
    }
    boolean wide = names.isEmpty() && count == null;
    Target.Reach standing = wide ? reach : Target.Reach.INSTANCE;
    return picked.stream()
        .map(each -> each.as(action.standing ? standing : Target.Reach.RUN))
        .distinct()
        .toList();
  }

  /** Takes from each process in turn, so that one crash cannot end all that were picked. */
  static List<Instance> spread(List<Instance> instances) {
    Map<String, Integer> taken = new HashMap<>();
    Map<Instance, Integer> turns = new HashMap<>();
    instances.forEach(each -> turns.put(each, taken.merge(each.process(), 1, Integer::sum)));
    return instances.stream()
        .sorted(Comparator.comparing(each -> turns.getOrDefault(each, 0)))
        .toList();
  }

  private boolean includes(Instance instance) {
    return (group == null || group.equals(instance.group()))
        && (version == null || version.equals(instance.version()))
        && (names.isEmpty() || names.contains(instance.name()));
  }

  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    if (!names.isEmpty()) {
      parts.add(String.join(", ", names));
    }
    if (version != null) {
      parts.add("version " + version);
    }
    if (group != null) {
      parts.add("group " + group);
    }
    return (count == null ? "" : count + " of ") + String.join(" in ", parts);
  }
}
