package dev.harrier.harness.input;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.yaml.snakeyaml.DumperOptions;

/**
 * Reads and writes records as YAML.
 *
 * <p>A component {@code resumesWithin} is the key {@code resumes-within}. It is required unless it
 * has a {@link Default} or is {@code @Nullable}. A type with a static {@code parse(String)} is one
 * value, written by {@code toString()}, and {@code Object} takes any YAML. An {@link
 * IllegalArgumentException} from a constructor becomes an error at the record's mapping, or at a
 * key's value if the message starts with that key.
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

  /** Like {@link #read}, for a caller with checks of its own that should point at a line. */
  public static <T> Document<T> load(Source source, Class<T> type, List<String> overrides) {
    var problems = new Problems();
    Tree tree = TreeParser.parse(source, 0, problems);
    if (tree.isNull()) {
      tree = new Tree.Mapping(tree.position(), List.of());
    }
    for (String override : overrides) {
      tree = Overrides.apply(tree, override, problems);
    }
    Object value = new Binder(problems).bind(tree, type, "the file");
    problems.throwIfAny();
    return new Document<>(type.cast(requireNonNull(value)), tree);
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
