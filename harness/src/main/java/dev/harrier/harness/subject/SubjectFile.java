package dev.harrier.harness.subject;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.input.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A subject file as written. {@link Subject} is the checked form.
 *
 * @param name by default the file's name without its extension, or the folder's for subject.yaml
 * @param folder where the command runs, relative to the file
 * @param startsWithin how long an instance may take to subscribe
 * @param schema SQL that prepares the database, relative to the file
 * @param tools commands, by name, that a scenario may run with arguments of its own
 * @param forms other subjects, of which the first that fits takes a scenario that this one cannot
 * @param expect budgets over the scenario's; under {@code scenarios}, over one scenario's
 */
public record SubjectFile(
    @Default("1") int format,
    @Nullable String name,
    @Nullable String description,
    List<Template> command,
    @Default(".") String folder,
    @Default("{}") Map<String, Template> env,
    @Default("60s") Duration startsWithin,
    @Default("{}") StopSettings stop,
    @Default("exactly-once") Promise promise,
    @Default("{}") TopologySpec topology,
    @Default("{}") MessageSpec messages,
    Effects effects,
    @Nullable String schema,
    @Default("[]") List<Invariant> invariants,
    @Nullable Presence presence,
    @Default("{}") Map<String, List<Template>> tools,
    @Default("[]") List<String> forms,
    @Default("{}") Map<String, Object> expect) {

  SubjectFile with(TopologySpec newTopology, MessageSpec newMessages) {
    return new SubjectFile(
        format,
        name,
        description,
        command,
        folder,
        env,
        startsWithin,
        stop,
        promise,
        newTopology,
        newMessages,
        effects,
        schema,
        invariants,
        presence,
        tools,
        forms,
        expect);
  }

  @Checks("format")
  static void checkFormat(int format) {
    Yaml.checkFormat(format);
  }

  @Checks("command")
  static void checkCommand(List<Template> command) {
    if (command.isEmpty()) {
      throw new IllegalArgumentException("command needs a program, as in [python3, consumer.py].");
    }
  }

  @Checks("startsWithin")
  static void checkStartsWithin(Duration startsWithin) {
    if (startsWithin.isZero()) {
      throw new IllegalArgumentException("starts-within must be above zero.");
    }
  }

  /** What the service promises. Under {@code at-least-once}, duplicates are only counted. */
  public enum Promise {
    EXACTLY_ONCE,
    AT_LEAST_ONCE
  }

  /**
   * Where the effects show, and how late.
   *
   * @param lag how long to wait for a missing effect; by default the run's evidence decides
   */
  public record Effects(@Inline EffectSpec source, @Nullable Duration lag) {}

  /** The Redis keys, one for each live instance, as a pattern for {@code SCAN}. */
  public record Presence(String keys) {}

  /** A query for one value, and what that must be at the end. Both may use {@code ${applied}}. */
  public record Invariant(String name, Template query, @Named("equals") Template expected) {}
}
