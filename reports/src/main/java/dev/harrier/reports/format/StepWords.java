package dev.harrier.reports.format;

import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Steps.Gap;
import dev.harrier.reports.summary.Steps.Step;

/** A handler's steps, faults and outcomes as text, worded alike in every report. */
public final class StepWords {
  private StepWords() {}

  /** Such as {@code 3 steps, 17 cases, one fault at a time.} It admits the cases that missed. */
  public static String coverage(Steps steps) {
    int missed = steps.cases() - steps.hit();
    return "%s, %s, one fault at a time.%s"
        .formatted(
            Words.count(steps.found(), "step"),
            Words.count(steps.cases(), "case"),
            missed > 0 ? " " + Words.count(missed, "case") + " did not hit." : "");
  }

  /** Such as {@code step 1 (redis: SET seen:ID NX)}. */
  public static String name(Step step) {
    return Words.oneLine(
        "step " + step.number() + " (" + step.server() + ": " + step.label() + ")");
  }

  /** Such as {@code after step 1}. */
  public static String place(Gap gap) {
    return side(gap) + "step " + gap.step();
  }

  /** Such as {@code after step 1 (redis: SET seen:ID NX)}. */
  public static String place(Gap gap, Steps steps) {
    return steps.step(gap.step()).map(step -> side(gap) + name(step)).orElseGet(() -> place(gap));
  }

  /** Where the gap is and what happens there, as a sentence. */
  public static String describe(Gap gap, Steps steps) {
    return "Unsafe " + place(gap, steps) + ": " + withFullStop(gap.happens());
  }

  /** A phrase with a capital letter and a full stop. */
  public static String sentence(String phrase) {
    return withFullStop(capital(phrase));
  }

  public static String title(Steps.Fault fault) {
    return capital(Words.nameOf(fault));
  }

  public static String title(Steps.Section section) {
    return title(section.path())
        + (section.handler() == null ? "" : ", in " + Words.oneLine(section.handler()));
  }

  private static String title(Steps.Path path) {
    return switch (path) {
      case HEALTHY -> "A healthy message";
      case BACKLOG -> "Further steps under a backlog";
      case RETRY -> "Further steps of a message that fails at first";
      case PARKING -> "Further steps of a message that always fails";
    };
  }

  public static String meaning(Steps.Fault fault) {
    return switch (fault) {
      case CRASH_BEFORE -> "The process is killed before the request arrives.";
      case CRASH_AFTER -> "The request is applied; the process is killed before any reply.";
      case REQUEST_LOST -> "The connection is reset before the request arrives.";
      case REPLY_LOST -> "The request is applied; the connection is reset before the reply.";
      case ERROR_BEFORE -> "The reply is an error, and the request is not applied.";
      case ERROR_AFTER -> "The reply is an error, though the request was applied.";
      case OVERTAKEN -> "The request is held while another instance gets the same message.";
      case STOPPED -> "The stop signal comes while the request is held.";
    };
  }

  public static String meaning(Steps.Outcome outcome) {
    return switch (outcome) {
      case LOST -> "A confirmed message never took effect.";
      case DUPLICATED -> "A message took effect more than once.";
      case UNEXPECTED -> "A message that must fail took effect.";
      case WRONG -> "An effect holds another value than its message did.";
      case REORDERED -> "A message took effect after a later one of its key.";
      case STUCK -> "A message was not settled in time, or still waits in a queue.";
      case MISSED -> "The fault did not hit, so the case shows nothing.";
      case UNKNOWN -> "The evidence does not show what became of the messages.";
      case REPEATED -> "An effect happened twice, which the scenario or the promise allows.";
      case PARKED -> "A healthy message ended in a parking queue, where it is not lost.";
      case SAFE -> "The fault hit, and did no harm.";
    };
  }

  private static String side(Gap gap) {
    return gap.before() ? "before " : "after ";
  }

  private static String capital(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  private static String withFullStop(String text) {
    return text.endsWith(".") ? text : text + ".";
  }
}
