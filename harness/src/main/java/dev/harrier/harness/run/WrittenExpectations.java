package dev.harrier.harness.run;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.subject.Subject;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Sees to it that an expectation which the user wrote is judged or refused, and never dropped. */
final class WrittenExpectations {
  private WrittenExpectations() {}

  /**
   * Returns the keys that were written for this very scenario. A subject's budgets for all
   * scenarios are not among them, since most scenarios cannot measure each.
   *
   * @throws InputException if an expectation contradicts the subject's promise
   */
  static List<String> check(
      Scenario scenario, Source source, Subject subject, List<String> settings) {
    Map<String, Long> limits = scenario.expect().limits(subject.promises());
    if (!subject.promisesExactlyOnce()
        && Objects.equals(limits.get(Expectation.DUPLICATED.key()), 0L)) {
      throw new InputException(
          "%s on %s: \"duplicated: 0\" contradicts \"promise: at-least-once\". Remove one of them."
              .formatted(scenario.name(), subject.name()));
    }
    // A general budget replaces the scenario file's, and a run's saved scenario repeats it.
    Stream<String> inScenario =
        Catalogue.expectationsWrittenIn(source).stream()
            .filter(key -> !names(subject.generalExpectations(), key));
    Stream<String> inFiles =
        Stream.concat(inScenario, subject.specificExpectations(scenario.name()).stream());
    Stream<String> inSettings =
        settings.stream()
            .filter(setting -> setting.regionMatches(true, 0, "expect", 0, "expect".length()))
            .flatMap(setting -> Stream.of(setting.split("[^\\w-]+")));
    List<String> written = Stream.concat(inFiles, inSettings).toList();
    return limits.keySet().stream().filter(key -> names(written, key)).toList();
  }

  private static boolean names(Collection<String> keys, String key) {
    return keys.stream().anyMatch(each -> Names.same(each, key));
  }
}
