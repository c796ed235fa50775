package dev.harrier.harness.input;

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
      Tree next = null;
      if (tree instanceof Tree.Mapping mapping) {
        next = mapping.find(step).map(Tree.Entry::value).orElse(null);
      } else if (tree instanceof Tree.Sequence list && step.matches("\\d{1,6}")) {
        next = list.items().stream().skip(Integer.parseInt(step)).findFirst().orElse(null);
      }
      if (next == null) {
        break;
      }
      tree = next;
    }
    problems.add(tree.position(), message);
  }

  /** The value, or an {@link InputException} with every mistake that was recorded. */
  public T checked() {
    problems.throwIfAny();
    return value;
  }
}
