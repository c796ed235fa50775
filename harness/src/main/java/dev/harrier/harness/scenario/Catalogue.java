package dev.harrier.harness.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.SubjectFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The built-in scenarios and subjects, found on the class path. */
public final class Catalogue {
  public static final String DEFAULT_SUBJECT = "reference";
  private static final String SCENARIOS = "dev/harrier/catalogue/scenarios";
  private static final String SUBJECTS = "dev/harrier/catalogue/subjects";
  private static final String SUFFIX = ".yaml";

  private Catalogue() {}

  public static List<String> scenarioNames() {
    return names(SCENARIOS);
  }

  public static List<Scenario> scenarios() {
    return scenarioNames().stream()
        .map(name -> Scenario.read(source(SCENARIOS, name), List.of()))
        .toList();
  }

  /** The scenarios that a run of them all takes. */
  public static List<String> suiteNames() {
    return suiteNames(List.of());
  }

  /** Those of them that have any of the tags, or all where no tag is given. */
  public static List<String> suiteNames(List<String> tags) {
    return (tags.isEmpty() ? scenarios() : tagged(tags))
        .stream().filter(scenario -> !scenario.byName()).map(Scenario::name).toList();
  }

  /** The scenarios that have any of the tags. A tag that none has is an {@link InputException}. */
  public static List<Scenario> tagged(List<String> tags) {
    List<Scenario> all = scenarios();
    Set<String> known =
        all.stream()
            .flatMap(each -> each.tags().stream())
            .collect(Collectors.toCollection(TreeSet::new));
    List<String> wanted = new ArrayList<>();
    for (String tag : tags) {
      wanted.add(
          known.stream()
              .filter(each -> Names.same(each, tag))
              .findAny()
              .orElseThrow(() -> new InputException(Names.unknown("tag", tag, known))));
    }
    return all.stream().filter(each -> !Collections.disjoint(each.tags(), wanted)).toList();
  }

  /** What a built-in subject says of itself. */
  public static String describeSubject(String name) {
    return Objects.toString(
        Yaml.read(source(SUBJECTS, name), SubjectFile.class, List.of()).description(), "");
  }

  public static List<String> subjectNames() {
    return names(SUBJECTS);
  }

  /** A built-in scenario by name, or a file whose relative path starts at {@code home}. */
  public static Source scenario(String nameOrFile, Path home) {
    return builtIn(SCENARIOS, nameOrFile)
        .orElseGet(() -> Source.of(file("scenario", SCENARIOS, nameOrFile, home)));
  }

  /** The keys under {@code expect} of a scenario that is not one of the catalogue's. */
  public static List<String> expectationsWrittenIn(Source scenario) {
    boolean builtIn =
        builtIn(SCENARIOS, scenario.name().replace(SUFFIX, "")).equals(Optional.of(scenario));
    return builtIn
        ? List.of()
        : Yaml.load(scenario, Scenario.class, List.of()).keysAt(List.of("expect"));
  }

  /** A built-in subject by name, or a file whose relative path starts at {@code home}. */
  public static Subject subject(String nameOrFile, Path home) {
    Optional<Source> builtIn = builtIn(SUBJECTS, nameOrFile);
    if (builtIn.isPresent()) {
      return Subject.load(builtIn.get(), home, Expect.class);
    }
    Path file = file("subject", SUBJECTS, nameOrFile, home);
    return Subject.load(Source.of(file), file.toAbsolutePath().resolveSibling(""), Expect.class);
  }

  private static Path file(String what, String folder, String given, Path home) {
    Path file = home.resolve(given);
    if (!Files.exists(file) && !given.matches(".*[/\\\\.].*")) {
      throw new InputException(Names.unknown(what, given, names(folder)));
    }
    return file;
  }

  private static Optional<Source> builtIn(String folder, String given) {
    return names(folder).stream()
        .filter(name -> Names.same(name, given))
        .findFirst()
        .map(name -> source(folder, name));
  }

  private static Source source(String folder, String name) {
    return Source.of(name + SUFFIX, read(folder + "/" + name + SUFFIX));
  }

  private static String read(String resource) {
    try (InputStream in = Catalogue.class.getClassLoader().getResourceAsStream(resource)) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> names(String folder) {
    URL url = Catalogue.class.getClassLoader().getResource(folder);
    if (url == null) {
      return List.of();
    }
    try {
      Stream<String> files =
          url.openConnection() instanceof JarURLConnection jar
              ? jar.getJarFile().stream()
                  .map(JarEntry::getName)
                  .filter(entry -> entry.startsWith(folder + "/"))
                  .map(entry -> entry.substring(folder.length() + 1))
              : Stream.of(Objects.requireNonNull(Path.of(url.toURI()).toFile().list()));
      return files
          .filter(file -> file.endsWith(SUFFIX))
          .map(file -> file.substring(0, file.length() - SUFFIX.length()))
          .sorted()
          .toList();
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot list " + url, e);
    }
  }
}
