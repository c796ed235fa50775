package dev.harrier.harness.input;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was read: its mistakes so far, its value if it had none, and where its parts were
 * written, for checks that come after binding.
 */
public final class Document<T> {
  /** A value in double quotes, after any anchor or tag. */
  private static final Pattern QUOTED =
      Pattern.compile("(?s)(?:[&!]\\S*+\\s++)*+\"(?:[^\"\\\\]++|\\\\.)*+\"");

  private final @Nullable T value;
  private final Tree root;
  private final Problems problems;

  Document(@Nullable T value, Tree root, Problems problems) {
    this.value = value;
    this.root = root;
    this.problems = problems;
  }

  public boolean isBound() {
    return value != null;
  }

  /** The value, or where none could be built an {@link InputException} with the mistakes so far. */
  public T value() {
    if (value == null) {
      throw problems.refusal();
    }
    return value;
  }

  /** The value, or an {@link InputException} with every mistake that was recorded. */
  public T checked() {
    problems.throwIfAny();
    return value();
  }

  /** The mistakes so far, without their places. */
  public List<String> mistakes() {
    return problems.messages();
  }

  /**
   * Records a mistake at a dotted path such as {@code faults.0.at}, or at the longest part of that
   * path which was written.
   */
  public void reject(String path, String message) {
    reject(List.of(path.split("\\.", -1)), message);
  }

  /** For a path whose steps may hold dots. */
  public void reject(List<String> path, String message) {
    Tree tree = root;
    for (String step : path) {
      Optional<Tree> child = child(tree, step);
      if (child.isEmpty()) {
        break;
      }
      tree = child.get();
    }
    problems.add(tree.position(), message);
  }

  /** The value at a dotted path as it was typed, escapes and all, if it is in double quotes. */
  public String quotedSourceAt(String path) {
    return find(List.of(path.split("\\.", -1)))
        .map(tree -> QUOTED.matcher(tree.position().rest()))
        .filter(Matcher::lookingAt)
        .map(Matcher::group)
        .orElse("");
  }

  /** The keys of the mapping at a path, if there is one. */
  public List<String> keysAt(List<String> path) {
    return find(path).orElse(null) instanceof Tree.Mapping mapping
        ? mapping.entries().stream().map(Tree.Entry::key).toList()
        : List.of();
  }

  /** Records the mistakes that the part at a path, if written, has when read as {@code type}. */
  public void verify(List<String> path, Class<?> type, String... exceptKeys) {
    find(path)
        .filter(tree -> !tree.isNull())
        .map(
            tree ->
                tree instanceof Tree.Mapping mapping ? mapping.without(List.of(exceptKeys)) : tree)
        .ifPresent(tree -> new Binder(problems).bind(tree, type, String.join(".", path)));
  }

  private Optional<Tree> find(List<String> path) {
    Optional<Tree> found = Optional.of(root);
    for (String step : path) {
      found = found.flatMap(tree -> child(tree, step));
    }
    return found;
  }

  private static Optional<Tree> child(Tree tree, String step) {
    if (tree instanceof Tree.Sequence list && step.matches("\\d{1,6}")) {
      return list.items().stream().skip(Integer.parseInt(step)).findFirst();
    }
    if (!(tree instanceof Tree.Mapping mapping)) {
      return Optional.empty();
    }
    // A mapping may stand for a list of one.
    return mapping
        .find(step)
        .map(Tree.Entry::value)
        .or(() -> Optional.of(tree).filter(only -> step.equals("0")));
  }
}
