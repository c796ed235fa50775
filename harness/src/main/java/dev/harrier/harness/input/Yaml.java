package dev.harrier.harness.input;

import java.util.List;
import org.yaml.snakeyaml.DumperOptions;

/**
 * Reads and writes records as YAML.
 *
 * <p>A component {@code resumesWithin} is the key {@code resumes-within}. It is required unless it
 * has a {@link Default} or is {@code @Nullable}. A type with a static {@code parse(String)} is one
 * value, written by {@code toString()}, and {@code Object} takes any YAML. An {@link
 * IllegalArgumentException} from a constructor becomes an error at the record's mapping, or at a
 * key's value if it is an {@link InvalidKey}. {@link Checks} marks the check of one component
 * alone.
 */
public final class Yaml {
  private Yaml() {}

  /**
   * Reads a record.
   *
   * @param overrides texts such as {@code faults.0.at=2s}, applied in order
   * @throws InputException with every mistake found
   */
  public static <T> T read(Source source, Class<T> type, List<String> overrides) {
    return load(source, type, overrides).value();
  }

  /** For a caller with checks of its own. It throws only for text that cannot be parsed. */
  public static <T> Document<T> load(Source source, Class<T> type, List<String> overrides) {
    var problems = new Problems();
    Tree tree = TreeParser.parse(source, 0, problems).orElseThrow(problems::refusal);
    if (tree.isNull()) {
      tree = new Tree.Mapping(tree.position(), List.of());
    }
    for (String override : overrides) {
      tree = Overrides.apply(tree, override, problems);
    }
    Object value = new Binder(problems).bind(tree, type, "the file");
    return new Document<>(problems.count() > 0 ? null : type.cast(value), tree, problems);
  }

  /** What a file calls a record that a {@link Plugin} lists. */
  public static String nameOf(Class<?> record) {
    return Model.nameOf(record);
  }

  /** Throws {@link IllegalArgumentException} for a file of a later release. */
  public static void checkFormat(int format) {
    if (format != 1) {
      throw new IllegalArgumentException(
          "format " + format + " is not known to this Harrier, which reads format 1.");
    }
  }

  /** YAML that reads back as an equal record, with every default spelt out. */
  public static String write(Record record) {
    var options = new DumperOptions();
    options.setSplitLines(false);
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    return new org.yaml.snakeyaml.Yaml(options).dump(Unbinder.plain(record, record.getClass()));
  }
}
