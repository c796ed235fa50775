package dev.harrier.harness.subject;

import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.input.OneOrMore;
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
 * @param services the programs of a pipeline, in place of one command or image
 * @param queues the queues that the load is spread over, in place of {@code topology.queue}
 * @param schema SQL that prepares the database, relative to the file
 * @param tools commands, by name, that a scenario may run with arguments of its own
 * @param forms other subjects, of which the first that fits takes a scenario that this one cannot
 * @param expect budgets over the scenario's; under {@code scenarios}, over one scenario's
 */
public record SubjectFile(
    @Default("1") int format,
    @Nullable String name,
    @Nullable String description,
    @Default("[]") List<Template> command,
    @Nullable String image,
    @Default("{}") ContainerSettings container,
    @Default(".") String folder,
    @Default("{}") Map<String, Template> env,
    @Default("60s") Duration startsWithin,
    @Default("{}") StopSettings stop,
    @Default("[]") List<ServiceSpec> services,
    @Default("{}") Map<String, FixedAddress> addresses,
    @Default("{}") Map<String, Dependency> dependencies,
    @Default("{}") TlsSpec tls,
    @Default("exactly-once") Promise promise,
    @Default("{}") TopologySpec topology,
    @Default("{}") MessageSpec messages,
    @Default("[]") List<InputSpec> queues,
    @Nullable IngressSpec ingress,
    @Nullable OrderSpec order,
    @OneOrMore List<EffectEntry> effects,
    @Nullable String schema,
    @Default("[]") List<Invariant> invariants,
    @Nullable Presence presence,
    @Default("{}") Map<String, List<Template>> tools,
    @Default("[]") List<String> forms,
    @Default("{}") Map<String, Object> expect) {

  private static final int MAX_SERVICES = 32;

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

  @Checks("services")
  static void checkServices(List<ServiceSpec> services) {
    if (services.size() > MAX_SERVICES) {
      throw new IllegalArgumentException("over the limit of " + MAX_SERVICES + " services.");
    }
  }

  @Checks("effects")
  static void checkEffects(List<EffectEntry> effects) {
    if (effects.isEmpty()) {
      throw new IllegalArgumentException("effects needs a source, as in {source: log}.");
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

  /** The Redis keys, one for each live instance, as a pattern for {@code SCAN}. */
  public record Presence(String keys) {}

  /** A query for one value, and what that must be at the end. Both may use {@code ${applied}}. */
  public record Invariant(String name, Template query, @Named("equals") Template expected) {}
}
