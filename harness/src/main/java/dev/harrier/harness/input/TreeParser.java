package dev.harrier.harness.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns text into a {@link Tree}, within limits that keep a hostile file cheap to refuse. */
final class TreeParser {
  // YAML ends a bare word at a brace inside [...] or {...}, which would refuse [run, ${queue}].
  // Two noncharacters stand in for a placeholder's braces while parsing, so columns do not move.
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\w.:-]{1,100})}");
  private static final char OPEN = '\uFDD0';
  private static final char CLOSE = '\uFDD1';
  private static final Pattern MASKED = Pattern.compile("\\$" + OPEN + "([\\w.:-]+)" + CLOSE);
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,17})(\\.\\d{1,30})?");

  private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?m)^ *(-|(- )?[\\w.-]+:)?\u00A0");

  private final Source source;
  private final int firstColumn;
  private final Problems problems;
  private int values;
  private int characters;

  private TreeParser(Source source, int firstColumn, Problems problems) {
    this.source = source;
    this.firstColumn = firstColumn;
    this.problems = problems;
  }

  /** Parses the source from {@code start} on. Empty after bad syntax, when nothing more is sure. */
  static Optional<Tree> parse(Source source, int start, Problems problems) {
    try {
      return Optional.of(new TreeParser(source, start, problems).parse());
    } catch (GivenUp e) {
      return Optional.empty();
    }
  }

  /**
   * Ends the parse once the mistake is recorded. It has no cause, because SnakeYAML's exception
   * quotes the whole line, which may hold a secret.
   */
  private static final class GivenUp extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private GivenUp giveUp(Position position, String message) {
    problems.add(position, message);
    return new GivenUp();
  }

  private Tree parse() {
    Position start = new Position(source, 0, firstColumn);
    if (source.text().length() > Source.MAX_BYTES) {
      throw giveUp(start, "the text is over the limit of 1MiB.");
    }
    refuseInvisibleCharacters();
    String text =
        PLACEHOLDER
            .matcher(source.text().substring(firstColumn))
            .replaceAll("\\$" + OPEN + "$1" + CLOSE);
    var options = new LoaderOptions();
    options.setMaxAliasesForCollections(BoundedParser.MAX_ALIASES);
    var parser = new BoundedParser(text, (mark, message) -> giveUp(at(mark), message));
    try {
      Node root = new Composer(parser, new Resolver(), options).getSingleNode();
      return root == null ? new Tree.Scalar(start, "", null) : convert(root, 0);
    } catch (MarkedYAMLException e) {
      String context = e.getContext() == null ? "" : e.getContext() + ", ";
      throw giveUp(at(e.getProblemMark()), "not valid YAML: " + unmask(context + e.getProblem()));
    } catch (YAMLException e) {
      throw giveUp(start, "not valid YAML: " + e.getMessage());
    }
  }

  /** Text pasted from a web page or a terminal looks right, and parses as something else. */
  private void refuseInvisibleCharacters() {
    String text = source.text();
    Matcher space = NO_BREAK_SPACE.matcher(text);
    if (space.find()) {
      throw giveUp(
          source.positionOf(space.end() - 1), "this is a no-break space. Type a plain one.");
    }
    OptionalInt control = text.codePoints().filter(c -> !StreamReader.isPrintable(c)).findFirst();
    if (control.isPresent()) {
      throw giveUp(
          source.positionOf(text.indexOf(control.getAsInt())),
          "YAML does not allow the character U+%04X. Remove it, and save the file as UTF-8."
              .formatted(control.getAsInt()));
    }
  }

  private Tree convert(Node node, int depth) {
    Position position = at(node.getStartMark());
    characters += node instanceof ScalarNode word ? word.getValue().length() : 0;
    if (depth > BoundedParser.MAX_DEPTH
        || ++values > BoundedParser.MAX_VALUES
        || characters > Source.MAX_BYTES) {
      throw giveUp(
          position,
          "over the limit of %s levels, %s values or 1MiB, with aliases expanded."
              .formatted(BoundedParser.MAX_DEPTH, BoundedParser.MAX_VALUES));
    }
    if (!node.getTag().startsWith(Tag.PREFIX)) {
      problems.add(position, "YAML reads a leading \"!\" as a tag. Put the value in quotes.");
    }
    if (node.getTag().equals(Tag.BINARY)) {
      problems.add(
          position, "!!binary is not decoded. Write the bytes as \\x escapes, in double quotes.");
    }
    if (node instanceof MappingNode mapping) {
      return new Tree.Mapping(position, entries(mapping, depth + 1));
    }
    if (node instanceof SequenceNode sequence) {
      return new Tree.Sequence(
          position, sequence.getValue().stream().map(item -> convert(item, depth + 1)).toList());
    }
    ScalarNode scalar = (ScalarNode) node;
    String text = unmask(scalar.getValue());
    return new Tree.Scalar(
        position, text, scalar.isPlain() ? meaning(scalar.getTag(), text) : text);
  }

  /** Follows JSON, so that {@code no}, {@code 010} and {@code 1:30} stay text. */
  private static @Nullable Object meaning(Tag tag, String text) {
    if (tag.equals(Tag.NULL)) {
      return null;
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Boolean.valueOf(text);
    }
    if (!NUMBER.matcher(text).matches()) {
      return text;
    }
    return text.contains(".") ? (Object) Double.valueOf(text) : (Object) Long.valueOf(text);
  }

  private List<Tree.Entry> entries(MappingNode mapping, int depth) {
    Map<String, Tree.Entry> entries = new LinkedHashMap<>();
    List<Tree> merged = new ArrayList<>();
    for (NodeTuple tuple : mapping.getValue()) {
      Tree key = convert(tuple.getKeyNode(), depth);
      Tree value = convert(tuple.getValueNode(), depth);
      if (tuple.getKeyNode().getTag().equals(Tag.MERGE)) {
        merged.addAll(value instanceof Tree.Sequence list ? list.items() : List.of(value));
      } else if (key instanceof Tree.Scalar name) {
        Tree.Entry first =
            entries.putIfAbsent(name.text(), new Tree.Entry(key.position(), name.text(), value));
        if (first != null) {
          problems.add(key.position(), repeated(name.text(), first));
        }
      } else {
        problems.add(
            key.position(), "a key must be a single word. Put text with braces in quotes.");
      }
    }
    for (Tree other : merged) {
      if (other instanceof Tree.Mapping defaults) {
        defaults.entries().forEach(entry -> entries.putIfAbsent(entry.key(), entry));
      } else {
        problems.add(other.position(), "only a mapping can be merged with <<.");
      }
    }
    return List.copyOf(entries.values());
  }

  static String repeated(String key, Tree.Entry first) {
    return Names.quote(key)
        + " is given twice; it is also on line "
        + (first.position().line() + 1)
        + ".";
  }

  private static String unmask(String text) {
    return MASKED.matcher(text).replaceAll("\\${$1}");
  }

  private Position at(Mark mark) {
    return new Position(
        source, mark.getLine(), mark.getColumn() + (mark.getLine() == 0 ? firstColumn : 0));
  }
}
