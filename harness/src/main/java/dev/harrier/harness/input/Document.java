package dev.harrier.harness.input;

import java.util.List;
import java.util.Optional;

/**
 * A bound value that remembers where its parts were written, for checks that come after binding.
 */
public final class Document<T> {
  private final T value;
  private final Tree root;
  private final Problems problems = new Problems();

  Document(T value, Tree root) {
    this.value = value;
    this.root = root;
  }

  public T value() {
    return value;
  }

  /**
   * Records a mistake at a dotted path such as {@code faults.0.at}, or at the longest part of that
   * path which was written.
   */
  public void reject(String path, String message) {
    Tree tree = root;
    for (String step : path.split("\\.", -1)) {
      Optional<Tree> child = child(tree, step);
      if (child.isEmpty()) {
        break;
      }
      tree = child.get();
    }
    problems.add(tree.position(), message);
  }

  /** Records the mistakes that the part at a path, if written, has when read as {@code type}. */
  public void verify(String path, Class<?> type, String... exceptKeys) {
    Optional<Tree> found = Optional.of(root);
    for (String step : path.split("\\.", -1)) {
      found = found.flatMap(tree -> child(tree, step));
    }
    found
        .filter(tree -> !tree.isNull())
        .map(
            tree ->
                tree instanceof Tree.Mapping mapping ? mapping.without(List.of(exceptKeys)) : tree)
        .ifPresent(tree -> new Binder(problems).bind(tree, type, path));
  }

  private static Optional<Tree> child(Tree tree, String step) {
    if (tree instanceof Tree.Sequence list && step.matches("\\d{1,6}")) {
      return list.items().stream().skip(Integer.parseInt(step)).findFirst();
    }
    return tree instanceof Tree.Mapping mapping
        ? mapping.find(step).map(Tree.Entry::value)
        : Optional.empty();
  }

  /** The value, or an {@link InputException} with every mistake that was recorded. */
  public T checked() {
    problems.throwIfAny();
    return value;
  }
}
