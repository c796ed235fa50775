package dev.harrier.harness.input;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The keys of one mapping while a record and its inline parts claim them. None is left ignored. */
final class MappingKeys {
  private final Tree.Mapping mapping;
  private final Problems problems;
  private final Set<String> valid = new LinkedHashSet<>();
  private final Map<String, String> missing = new LinkedHashMap<>();

  MappingKeys(Tree.Mapping mapping, Problems problems) {
    this.mapping = mapping;
    this.problems = problems;
  }

  void allow(String key) {
    valid.add(key);
  }

  Optional<Tree> take(String key) {
    allow(key);
    List<Tree.Entry> found =
        mapping.entries().stream().filter(entry -> Names.same(entry.key(), key)).toList();
    found.stream()
        .skip(1)
        .forEach(entry -> problems.add(entry.position(), TreeParser.repeated(key, found.get(0))));
    return found.stream().findFirst().map(Tree.Entry::value);
  }

  void require(String key, String hint) {
    missing.put(key, hint);
  }

  int missing() {
    return missing.size();
  }

  /** The value of the key that a mistake names, or else the mapping. */
  Position placeOf(IllegalArgumentException mistake) {
    return (mistake instanceof InvalidKey invalid
            ? mapping.find(invalid.key())
            : Optional.<Tree.Entry>empty())
        .map(entry -> entry.value().position())
        .orElse(mapping.position());
  }

  /** Reports unknown and missing keys. A misspelt key that is required counts as one mistake. */
  void finish() {
    for (Tree.Entry entry : mapping.entries()) {
      if (valid.stream().noneMatch(key -> Names.same(key, entry.key()))) {
        problems.add(entry.position(), Names.unknown("key", entry.key(), valid));
        Names.nearest(entry.key(), valid).ifPresent(missing::remove);
      }
    }
    missing.forEach(
        (key, hint) ->
            problems.add(
                mapping.position(), "the key " + Names.quote(key) + " is missing." + hint));
  }
}
