package dev.harrier.fleet.heal;

import dev.harrier.fleet.control.Action;
import dev.harrier.fleet.control.Arguments;
import java.time.Duration;
import java.util.List;

/**
 * What a healer does about trouble, and how far it may go.
 *
 * @param command starts one more process; no shell reads it
 * @param floor the processes that the group is deployed with
 * @param ceiling the most processes that the group may have
 * @param onlineWithin how long a replacement may take
 * @param retirement drain or exit
 */
public record HealingPolicy(
    List<String> command,
    int floor,
    int ceiling,
    Duration cooldown,
    Duration onlineWithin,
    Action retirement,
    boolean dryRun) {
  private static final String WANTED = "{wanted}";

  public HealingPolicy {
    Arguments.require(!command.isEmpty(), "Give the command that starts a replacement, after --.");
    Arguments.require(
        floor >= 1 || command.stream().noneMatch(word -> word.contains(WANTED)),
        WANTED
            + " needs --floor, the deployed number of processes. Those that are down are not"
            + " listed, so without it a healer could scale the group down.");
    Arguments.require(
        ceiling > Math.max(0, floor), "The ceiling must be above the floor, and above zero.");
    Arguments.require(
        !cooldown.isZero() && !onlineWithin.isZero(),
        "The cooldown and the time to come online must be above zero.");
  }

  List<String> commandFor(String group, int wanted) {
    return command.stream()
        .map(word -> word.replace(WANTED, Integer.toString(wanted)).replace("{group}", group))
        .toList();
  }
}
