package dev.harrier.harness.subject;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.stack.store.redis.RedisStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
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
  private static final int MAX_SCHEMA_BYTES = 16 << 20;

  private final Document<SubjectFile> document;
  private final Source source;
  private final SubjectFile file;
  private final String name;
  private final Path home;
  private final Path folder;
  private final Optional<Source> schema;
  private final List<Service> services;
  private final Optional<String> definitions;

  private Subject(Document<SubjectFile> document, SubjectFile file, Source source, Path home) {
    this.document = document;
    this.file = file;
    this.source = source;
    this.home = home.toAbsolutePath();
    this.name = file.name() != null ? file.name() : nameOf(source, this.home);
    this.folder = open("folder", file.folder(), Subject::existingFolder).orElse(this.home);
    this.services =
        List.of(
            new Service(
                file.command(),
                file.env(),
                folder,
                file.startsWithin(),
                file.stop(),
                List.of(file.topology().queue())));
    this.schema = open("schema", file.schema(), path -> Source.of(path, MAX_SCHEMA_BYTES));
    this.definitions =
        open(
            "topology.definitions",
            file.topology().definitions(),
            path -> Definitions.read(path, file.topology()));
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
    SubjectFile written = document.value();
    MessageSpec messages = new MessageBodies(document, home).resolve();
    var subject = new Subject(document, written.with(written.topology(), messages), source, home);
    new SubjectChecks(subject, document).run();
    new MessageChecks(document, messages).run();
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
    return name;
  }

  /** Where the paths in its file start. */
  public Path home() {
    return home;
  }

  /** Where the command runs. */
  public Path folder() {
    return folder;
  }

  public SubjectFile file() {
    return file;
  }

  /** Whether the file itself gives this key under {@code topology}, and no default does. */
  public boolean statesTopology(String key) {
    return states(document, "topology", key);
  }

  static boolean states(Document<SubjectFile> document, String section, String key) {
    return document.keysAt(List.of(section)).stream().anyMatch(each -> Names.same(each, key));
  }

  /** This subject with the queue and the route that its own producer showed. */
  public Subject with(TopologySpec topology) {
    var routed = new Subject(document, file.with(topology, file.messages()), source, home);
    document.checked();
    return routed;
  }

  public EffectSpec effects() {
    return file().effects().source();
  }

  public List<Service> services() {
    return services;
  }

  public List<String> workQueues() {
    return services.stream().flatMap(service -> service.workQueues().stream()).toList();
  }

  /**
   * Applies the schema, if any, and opens the effect source. Call it before the subject starts.
   *
   * @throws InputException if the database refuses the schema or the query
   */
  public EffectSource openEffects(Sandbox sandbox, Path scratch, Supplier<List<Path>> logs)
      throws IOException {
    schema.ifPresent(script -> apply(script, sandbox.space(SqlSpace.class)));
    EffectSpec.Launcher launcher =
        (words, log) -> {
          // Taken anew for each start, since a fault may have rotated the password.
          Map<String, String> values =
              Placeholders.outsideInstances(this, "effects", sandbox, scratch, Endpoint::address);
          return services
              .get(0)
              .invocation(words.stream().map(Template::parse).toList(), values)
              .launch(log);
        };
    return effects().open(new EffectSpec.Context(sandbox, scratch, logs, launcher));
  }

  private static void apply(Source schema, SqlSpace database) {
    try {
      database.applySchema(schema.text());
    } catch (SQLException e) {
      if (database.isServerFailure(e)) {
        throw new StackException(
            database.title() + " failed while " + schema.name() + " was applied: " + e.getMessage(),
            e);
      }
      throw new InputException(
          schema.name() + ": " + database.title() + " refuses the schema: " + e.getMessage(), e);
    }
  }

  /** The topology to import, as JSON for one vhost. */
  public Optional<String> definitions() {
    return definitions;
  }

  public boolean promisesExactlyOnce() {
    return file().promise() == SubjectFile.Promise.EXACTLY_ONCE;
  }

  public boolean offers(MessageKind kind) {
    return file().messages().isOffered(kind);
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
            Stores.ALL.stream()
                .filter(store -> Placeholders.of(store).stream().anyMatch(this::uses))
                .toList());
    boolean hasSql = file().schema() != null || !file().invariants().isEmpty();
    for (List<Store> oneOf :
        List.of(
            effects().stores(),
            hasSql ? Stores.sql() : List.<Store>of(),
            file().presence() == null ? List.<Store>of() : List.of(Stores.named(RedisStore.ID)))) {
      if (!oneOf.isEmpty() && Collections.disjoint(used, oneOf)) {
        used.add(oneOf.get(0));
      }
    }
    return used;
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

  private static String nameOf(Source source, Path home) {
    String stem = source.name().replaceAll(".*[/\\\\]|(?i)\\.ya?ml$", "");
    Path folderName = home.normalize().getFileName();
    return stem.equalsIgnoreCase("subject") && folderName != null ? folderName.toString() : stem;
  }

  private static Path existingFolder(Path path) {
    if (!Files.isDirectory(path)) {
      throw new InputException(path + ": no such folder.");
    }
    return path;
  }
}
