package dev.harrier.reports.summary;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code every-step} found in a handler. A case is one fault at one step.
 *
 * @param found how many steps were traced
 * @param cases how many cases were planned
 * @param hit how many of them landed
 * @param handler the steps, path by path, in the order in which they happen
 * @param gaps where a fault did harm, in the order of the steps
 * @param bounds what the verdict does not cover, one sentence each
 */
public record Steps(
    int found, int cases, int hit, List<Step> handler, List<Gap> gaps, List<String> bounds) {

  /**
   * The steps of one handler on one path.
   *
   * @param handler null for a subject's only one
   */
  public record Section(@Nullable String handler, Path path) {}

  /** Those that have steps. */
  public List<Section> sections() {
    return handler.stream().map(Step::section).distinct().toList();
  }

  public List<Step> in(Section section) {
    return handler.stream().filter(step -> step.section().equals(section)).toList();
  }

  public Optional<Step> step(int number) {
    return handler.stream().filter(step -> step.number() == number).findFirst();
  }

  /** The way of a message through the handler on which a step was seen. */
  public enum Path implements Spelling {
    HEALTHY,
    /** Seen only when many messages wait, such as the write of a batch. */
    BACKLOG,
    /** The further steps of a message that fails at first. */
    RETRY,
    /** The further steps of a message that always fails. */
    PARKING
  }

  /** What a fault does at a step. */
  public enum Fault implements Spelling {
    CRASH_BEFORE,
    CRASH_AFTER,
    REQUEST_LOST,
    REPLY_LOST,
    /** An error reply in place of the effect. */
    ERROR_BEFORE,
    /** An error reply, though the effect has happened. */
    ERROR_AFTER,
    OVERTAKEN,
    STOPPED
  }

  /** What became of a case's messages, gravest first. */
  public enum Outcome implements Spelling {
    LOST,
    DUPLICATED,
    /** A message that must fail took effect. */
    UNEXPECTED,
    /** An effect holds another value than its message did. */
    WRONG,
    /** A message took effect after a later one of its key. */
    REORDERED,
    /** It was not settled in time, or still waits in a queue. */
    STUCK,
    /** The fault did not land, or was never tried. */
    MISSED,
    /** The evidence does not show what became of the messages. */
    UNKNOWN,
    /** An effect happened twice, which the scenario or the subject's promise allows. */
    REPEATED,
    /** A healthy message ended in a parking queue, where it is not lost. */
    PARKED,
    SAFE;

    /** Whether it makes the run fail. */
    public boolean unsafe() {
      return compareTo(STUCK) <= 0;
    }
  }

  /**
   * A request with its reply, a publish with its confirm, or a settlement.
   *
   * @param number counts from 1, over all paths
   * @param handler the service or queue that it belongs to, where the subject has several
   * @param server such as {@code redis}, {@code http} or {@code rabbitmq}
   * @param label such as {@code SET seen:ID NX}
   * @param replies false where the server sends no answer, as to an ack
   * @param cases one for each fault that makes sense here
   */
  public record Step(
      int number,
      @MayBeAbsent @Nullable String handler,
      Path path,
      String server,
      String label,
      boolean replies,
      List<Case> cases) {
    /** The server of the step with which a producer accepts a request. */
    public static final String CLIENT = "client";

    public Section section() {
      return new Section(handler, path);
    }

    /** Empty where the fault makes no sense. */
    public Optional<Case> caseOf(Fault fault) {
      return cases.stream().filter(each -> each.fault() == fault).findFirst();
    }
  }

  /**
   * One fault at one step.
   *
   * @param outcome the gravest of its trials'
   * @param scenario for an unsafe case, the file that repeats it, relative to the run's folder
   */
  public record Case(
      Fault fault, Outcome outcome, List<Trial> trials, @MayBeAbsent @Nullable String scenario) {}

  /**
   * One injection of a case's fault.
   *
   * @param underBacklog false if its message was the only one in the queue
   * @param evidence what the fault did, or why it missed
   * @param story of its first offending message, or else of the one that it hit
   */
  public record Trial(
      boolean underBacklog, Outcome outcome, String evidence, @MayBeAbsent @Nullable Story story) {}

  /**
   * One way in which the gap beside a step is unsafe. A gap may have several.
   *
   * @param step the step's number
   * @param before false for the gap that follows the step. Only a path's first step has it true.
   * @param pattern stable across releases, such as {@code mark-before-effect}
   * @param happens such as {@code a crash here loses the message: it is marked as done, and its
   *     effect never happens}
   */
  public record Gap(int step, boolean before, String pattern, String happens, String remedy) {}
}
