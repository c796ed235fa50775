package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the instances answered a command.
 *
 * @param notes sentences about what the command leaves as it is
 */
public record CommandResult(List<Answer> answers, List<String> notes) {
  /**
   * One instance's answer.
   *
   * @param acknowledgedMillis how long after the command; null if it has not
   * @param state null if it is no longer listed
   * @param reached whether it is in the state that was asked for
   */
  public record Answer(
      String instance, @Nullable Long acknowledgedMillis, @Nullable State state, boolean reached) {}

  public boolean acknowledged() {
    return answers.stream().allMatch(each -> each.acknowledgedMillis() != null);
  }

  public boolean complete() {
    return acknowledged() && answers.stream().allMatch(Answer::reached);
  }

  public String describe() {
    return (describeAnswers() + " " + String.join(" ", notes)).strip();
  }

  private String describeAnswers() {
    if (answers.isEmpty()) {
      return "No instance is live. The order stands for those that start.";
    }
    List<Long> times =
        answers.stream().map(Answer::acknowledgedMillis).filter(Objects::nonNull).toList();
    String text =
        times.size()
            + " of "
            + answers.size()
            + " acknowledged"
            + (times.isEmpty() ? "" : " within " + Collections.max(times) + " ms");
    List<String> late =
        answers.stream()
            .filter(each -> !each.reached() || each.acknowledgedMillis() == null)
            .map(CommandResult::lag)
            .toList();
    return late.isEmpty()
        ? text + ", and done."
        : text + ". The order stands, but " + String.join(", ", late) + ".";
  }

  private static String lag(Answer answer) {
    String state = answer.state() == null ? "unlisted" : FleetStatus.word(answer.state());
    return answer.instance()
        + (answer.acknowledgedMillis() == null ? " has not answered" : " is " + state);
  }
}
