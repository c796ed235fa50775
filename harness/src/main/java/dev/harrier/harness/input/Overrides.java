package dev.harrier.harness.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Applies {@code --set KEY=VALUE} to a tree before it is bound, so that it is checked like a file.
 */
record Overrides(Source source, List<String> path, Tree value, Problems problems) {
  private static final int MAX_STEPS = 20;

  static Tree apply(Tree root, String override, Problems problems) {
    Source source = Source.of("--set", override);
    int equals = source.text().indexOf('=');
    List<String> path = List.of(source.text().substring(0, Math.max(0, equals)).split("\\.", -1));
    if (path.size() > MAX_STEPS
        || path.stream().anyMatch(String::isBlank)
        || source.text().substring(equals + 1).isBlank()) {
      problems.add(new Position(source, 0, 0), "expected KEY=VALUE, as in load.rate=200/s.");
      return root;
    }
    return TreeParser.parse(source, equals + 1, problems)
        .map(value -> new Overrides(source, path, value, problems).set(root, 0, 0))
        .orElse(root);
  }

  private Tree set(Tree tree, int step, int column) {
    if (step == path.size()) {
      return value;
    }
    String key = path.get(step).strip();
    Position here = new Position(source, 0, column);
    int nextColumn = column + path.get(step).length() + 1;
    Tree absent = new Tree.Scalar(here, "", null);
    if (tree instanceof Tree.Sequence list) {
      List<Tree> items = new ArrayList<>(list.items());
      int index = key.matches("\\d{1,6}") ? Integer.parseInt(key) : Integer.MAX_VALUE;
      if (index > items.size()) {
        problems.add(here, "this list has " + items.size() + " items, numbered from 0.");
        return tree;
      }
      if (index == items.size()) {
        items.add(absent);
      }
      items.set(index, set(items.get(index), step + 1, nextColumn));
      return new Tree.Sequence(list.position(), items);
    }
    if (tree instanceof Tree.Mapping mapping) {
      List<Tree.Entry> entries = new ArrayList<>(mapping.entries());
      Optional<Tree.Entry> old = mapping.find(key);
      var entry =
          new Tree.Entry(
              old.map(Tree.Entry::position).orElse(here),
              old.map(Tree.Entry::key).orElse(key),
              set(old.map(Tree.Entry::value).orElse(absent), step + 1, nextColumn));
      old.ifPresentOrElse(
          found -> entries.set(entries.indexOf(found), entry), () -> entries.add(entry));
      return new Tree.Mapping(mapping.position(), entries);
    }
    if (tree.isNull()) {
      return set(
          key.matches("\\d+")
              ? new Tree.Sequence(here, List.of())
              : new Tree.Mapping(here, List.of()),
          step,
          column);
    }
    problems.add(here, "there is no " + Names.quote(key) + " inside a single value.");
    return tree;
  }
}
