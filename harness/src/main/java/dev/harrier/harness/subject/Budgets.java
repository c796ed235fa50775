package dev.harrier.harness.subject;

import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A subject file's {@code expect}, whose keys are a scenario's and so not known to this package.
 */
final class Budgets {
  private static final String EXPECT = "expect";
  private static final String SCENARIOS = "scenarios";

  private Budgets() {}

  /** Those for one scenario, from keys to YAML values. */
  static Map<String, String> of(SubjectFile file, String scenario) {
    Map<String, String> budgets = new LinkedHashMap<>();
    List<Map<?, ?>> layers = new ArrayList<>(List.of(file.expect()));
    sectionsFor(file, scenario).forEach(layers::add);
    for (Map<?, ?> layer : layers) {
      layer.forEach((key, value) -> budgets.put(key.toString(), String.valueOf(value)));
    }
    budgets.keySet().removeIf(key -> Names.same(key, SCENARIOS));
    return budgets;
  }

  /** The keys that it sets for every scenario. */
  static Set<String> general(SubjectFile file) {
    return file.expect().keySet();
  }

  /** The keys that it sets under one scenario's name. */
  static List<String> specific(SubjectFile file, String scenario) {
    return sectionsFor(file, scenario)
        .flatMap(each -> each.keySet().stream())
        .map(Object::toString)
        .toList();
  }

  /** Needs only the file's text, so that these mistakes are reported with any others. */
  static void checkKeys(Document<SubjectFile> document, Class<? extends Record> type) {
    document.verify(List.of(EXPECT), type, SCENARIOS);
    sections(document).forEach(path -> document.verify(path, Map.class));
    scenarios(document).forEach(path -> document.verify(path, type));
  }

  static void checkScenarios(Document<SubjectFile> document, Collection<String> known) {
    for (List<String> path : scenarios(document)) {
      String named = path.get(2);
      if (known.stream().noneMatch(each -> Names.same(each, named))) {
        document.reject(
            path,
            Names.unknown("scenario", named, known)
                + " Budgets for a scenario file of your own belong in that file.");
      }
    }
  }

  private static Stream<List<String>> sections(Document<SubjectFile> document) {
    return document.keysAt(List.of(EXPECT)).stream()
        .filter(key -> Names.same(key, SCENARIOS))
        .map(key -> List.of(EXPECT, key));
  }

  private static List<List<String>> scenarios(Document<SubjectFile> document) {
    return sections(document)
        .flatMap(
            path -> document.keysAt(path).stream().map(name -> List.of(EXPECT, path.get(1), name)))
        .toList();
  }

  private static Stream<Map<?, ?>> sectionsFor(SubjectFile file, String scenario) {
    return below(file.expect(), SCENARIOS).flatMap(each -> below(each, scenario));
  }

  private static Stream<Map<?, ?>> below(Map<?, ?> map, String key) {
    return map.entrySet().stream()
        .filter(
            entry -> Names.same(entry.getKey().toString(), key) && entry.getValue() instanceof Map)
        .map(entry -> (Map<?, ?>) entry.getValue());
  }
}
