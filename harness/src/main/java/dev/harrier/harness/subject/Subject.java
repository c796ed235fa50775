package dev.harrier.harness.subject;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.harrier.harness.effect.EffectSources;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.stack.store.redis.RedisStore;
import dev.harrier.harness.stack.store.redis.SentinelStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A subject file that has been read and checked, with the files that it names. */
public final class Subject {
  public static final String RETRY_DELAY = "retry.delay.millis";
  public static final String HANDLER_TIMEOUT = "handler.timeout.millis";
  public static final String SECOND_BROKER = "amqp.second.url";
  public static final String PASSWORD_FILE = "amqp.password.file";
  private final Document<SubjectFile> document;
  private final Source source;
  private final SubjectFile file;
  private final Path home;
  private final List<Input> inputs;
  private final List<Service> services;
  private final Optional<Schema> schema;
  private final Optional<String> definitions;

  private Subject(Document<SubjectFile> document, Source source, Path home, List<Input> inputs) {
    this.document = document;
    this.file = document.value();
    this.source = source;
    this.home = home.toAbsolutePath();
    this.inputs = inputs;
    this.services = new Services(document, this.home, inputs).resolve();
    this.schema = open("schema", file.schema(), Schema::read);
    this.definitions =
        open(
            "topology.definitions",
            topology().definitions(),
            path -> Definitions.read(path, topology(), firstQueue()));
  }

  /**
   * Throws {@link InputException} with every mistake that can be found before a run.
   *
   * @param home where its relative paths start
   */
  public static Subject load(Source source, Path home) {
    return checked(Yaml.load(source, SubjectFile.class, List.of()), source, home);
  }

  /** Also checks the budgets, against the record of a scenario's {@code expect}. */
  public static Subject load(Source source, Path home, Class<? extends Record> budgets) {
    Document<SubjectFile> document = Yaml.load(source, SubjectFile.class, List.of());
    Budgets.checkKeys(document, budgets);
    return checked(document, source, home);
  }

  private static Subject checked(Document<SubjectFile> document, Source source, Path home) {
    var subject = new Subject(document, source, home, new Inputs(document, home).resolve());
    new SubjectChecks(subject, document).run();
    new FlowChecks(subject, document).run();
    new EffectChecks(subject, document).run();
    new ConnectionChecks(subject, document).run();
    new ImageChecks(subject, document).run();
    document.checked();
    return subject;
  }

  /** A commented subject file to start from. */
  public static String starterText() {
    try (InputStream in = requireNonNull(Subject.class.getResourceAsStream("starter.yaml"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String name() {
    if (file.name() != null) {
      return file.name();
    }
    String stem = source.name().replaceAll(".*[/\\\\]|(?i)\\.ya?ml$", "");
    Path folderName = home.normalize().getFileName();
    return stem.equalsIgnoreCase("subject") && folderName != null ? folderName.toString() : stem;
  }

  /** Where the paths in its file start. */
  public Path home() {
    return home;
  }

  /** Where the first service runs, and with it every command beside the services. */
  public Path folder() {
    return services.get(0).folder();
  }

  public SubjectFile file() {
    return file;
  }

  /** The queues that the load is spread over. Under an HTTP ingress, only its messages count. */
  public List<Input> inputs() {
    return inputs;
  }

  /** With the first work queue and its route. */
  public TopologySpec topology() {
    return inputs.get(0).topology();
  }

  /** Each work queue with its route, those that take the load first. */
  public List<TopologySpec> queues() {
    Map<String, TopologySpec> all = new LinkedHashMap<>();
    inputs.forEach(input -> all.put(input.queue(), input.topology()));
    workQueues()
        .forEach(
            queue ->
                all.putIfAbsent(queue, topology().with(topology().declaredBy(), queue, "", null)));
    all.keySet().retainAll(workQueues());
    return List.copyOf(all.values());
  }

  /** This subject with the queues and routes that its own producer showed. */
  public Subject with(List<Input> sampled) {
    var routed = new Subject(document, source, home, sampled);
    document.checked();
    return routed;
  }

  /** Whether a message passes through a service before it is in a queue, or through several. */
  public boolean hasHops() {
    return services.size() > 1 || http().isPresent();
  }

  /** Whether this service is listed last, so that no other takes up its work. */
  public boolean endsWith(Service service) {
    return service.equals(services.get(services.size() - 1));
  }

  /** The sentence that says so, if its load does not enter at a queue. */
  public Optional<String> lacksPublishedLoad() {
    return http().map(unused -> "The subject takes its load as requests, and not from a queue.");
  }

  /** Where the load enters as requests. */
  public Optional<IngressSpec.Http> http() {
    return Optional.ofNullable(file.ingress()).map(IngressSpec::http);
  }

  public Effects effects() {
    return new Effects(file.effects(), file.promise());
  }

  public List<Service> services() {
    return services;
  }

  public List<String> workQueues() {
    return services.stream().flatMap(service -> service.workQueues().stream()).distinct().toList();
  }

  /**
   * Applies the schema, if any, and opens the effect sources. Call it before the subject starts.
   *
   * @throws InputException if the database refuses the schema or the query
   */
  public EffectSources openEffects(Sandbox sandbox, Path scratch, Supplier<List<Path>> logs)
      throws IOException {
    schema.ifPresent(script -> script.applyTo(sandbox));
    Map<String, String> places = new HashMap<>();
    EffectSpec.Launcher launcher =
        words -> {
          // Taken anew for each start, since a fault may have rotated the password.
          Map<String, String> values =
              Placeholders.outsideInstances(this, "effects", sandbox, scratch, Endpoint::address);
          values.putAll(places);
          return new Workloads(
                  services.get(0), values, SideLinks.hosts(sandbox, "effects"), scratch)
              .beside(words.stream().map(Template::parse).toList());
        };
    EffectSources sources = effects().open(sandbox, scratch, logs, launcher);
    places.putAll(sources.placeholders());
    return sources;
  }

  /** The topology to import, as JSON for one vhost. */
  public Optional<String> definitions() {
    return definitions;
  }

  /** Whether any of its effects is promised to happen only once. */
  public boolean promisesExactlyOnce() {
    return file.effects().stream().anyMatch(effects()::isExactlyOnce);
  }

  /** The counts that it promises to keep at 0, beyond those that every subject must. */
  public Set<Expectation> promises() {
    Set<Expectation> promises = EnumSet.noneOf(Expectation.class);
    if (promisesExactlyOnce()) {
      promises.add(Expectation.DUPLICATED);
    }
    if (effects().haveValues()) {
      promises.add(Expectation.WRONG);
    }
    if (file.order() != null) {
      promises.add(Expectation.REORDERED);
    }
    return promises;
  }

  public boolean offers(MessageKind kind) {
    return inputs.stream().anyMatch(input -> input.messages().isOffered(kind));
  }

  /** Whether the command or environment has this placeholder, such as {@code work.millis}. */
  public boolean uses(String placeholder) {
    return slots().anyMatch(slot -> slot.name().equals(placeholder));
  }

  /** The sentence that says so, if it does not take the placeholder. */
  public Optional<String> lacks(String placeholder) {
    return uses(placeholder)
        ? Optional.empty()
        : Optional.of("The subject does not take ${" + placeholder + "}.");
  }

  /** The sentence that says so, if it does not forward. */
  public Optional<String> lacksOutputQueue() {
    return forwards()
        ? Optional.empty()
        : Optional.of("The subject's effects are not in an output queue.");
  }

  /** Those whose placeholders it takes, and any that its effects, SQL or presence keys need. */
  public List<Store> stores() {
    List<Store> used =
        new ArrayList<>(
            Stores.ALL.stream().filter(store -> ConnectionChecks.reaches(this, store)).toList());

    List<List<Store>> needs = new ArrayList<>(effects().stores());
    needs.addAll(
        List.of(
            schema.map(Schema::stores).orElse(List.of()),
            file.invariants().isEmpty() ? List.<Store>of() : Stores.sql(),
            file().presence() == null
                ? List.<Store>of()
                : List.of(Stores.named(RedisStore.ID), Stores.named(SentinelStore.ID))));
    for (List<Store> oneOf : needs) {
      if (!oneOf.isEmpty() && Collections.disjoint(used, oneOf)) {
        used.add(oneOf.get(0));
      }
    }
    return used;
  }

  /** The title of a store that it reaches past the relay, if there is one. */
  public Optional<String> redirectingStore() {
    return stores().stream()
        .filter(Store::redirectsClients)
        .map(store -> store.program().title())
        .findFirst();
  }

  /** How many independent brokers it consumes from. */
  public int brokers() {
    return uses(SECOND_BROKER) ? 2 : 1;
  }

  /** Whether its work is to publish: its effects are in an output queue. */
  public boolean forwards() {
    return effects().outputQueue().isPresent();
  }

  /** The subject's own time for a placeholder such as {@link #RETRY_DELAY}, if it takes that. */
  public Optional<Duration> timer(String placeholder) {
    return slots()
        .filter(slot -> slot.name().equals(placeholder))
        .map(slot -> Duration.ofMillis(Long.parseLong(requireNonNull(slot.fallback()))))
        .findFirst();
  }

  /** Throws {@link IllegalArgumentException} if no subject has one of the text's placeholders. */
  public static void checkPlaceholders(Template text) {
    for (Template.Slot slot : text.slots()) {
      if (!Placeholders.names().contains(slot.name())) {
        throw new IllegalArgumentException(
            Names.unknown("placeholder", slot.name(), Placeholders.names()));
      }
    }
  }

  /** The subject's budgets for a scenario, from dotted keys below {@code expect} to YAML values. */
  public Map<String, String> expectations(String scenario) {
    return Budgets.of(file(), scenario);
  }

  /** The keys of its budgets for every scenario. */
  public Set<String> generalExpectations() {
    return Budgets.general(file());
  }

  /** The keys of its budgets for this scenario alone. */
  public List<String> specificExpectations(String scenario) {
    return Budgets.specific(file(), scenario);
  }

  /** Throws {@link InputException} if {@code expect.scenarios} has a name that is none of these. */
  public void checkScenarioNames(Collection<String> scenarios) {
    Budgets.checkScenarios(document, scenarios);
    document.checked();
  }

  /** The queue by which a definitions file's vhost is found. A producer has only its output. */
  private String firstQueue() {
    return workQueues().contains(topology().queue())
        ? topology().queue()
        : Stream.concat(
                workQueues().stream(),
                effects().outputQueue().map(EffectSpec.OutputQueue::queue).stream())
            .findFirst()
            .orElse(topology().queue());
  }

  private Stream<Template.Slot> slots() {
    return services.stream().flatMap(Service::slots);
  }

  private <T> Optional<T> open(String key, @Nullable String path, Function<Path, T> reader) {
    try {
      return Optional.ofNullable(path)
          .map(relative -> reader.apply(home.resolve(relative).normalize()));
    } catch (InputException | InvalidPathException e) {
      document.reject(key, String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }
}
