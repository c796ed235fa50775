package dev.harrier.harness.subject;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text with placeholders: {@code ${name}}, or {@code ${name:-default}} for one that may have no
 * value. A doubled dollar sign before the brace gives the text itself. Values are never scanned for
 * further placeholders.
 *
 * @param tail the literal text after the last slot
 */
public record Template(String text, List<Slot> slots, String tail) {
  private static final Pattern TOKEN = Pattern.compile("\\$\\$\\{|\\$\\{(?:([^{}]*)})?");

  /** A placeholder, and the literal text between it and the one before. */
  public record Slot(String before, String name, @Nullable String fallback) {
    private String fill(Function<String, @Nullable String> values) {
      String value = values.apply(name);
      return value != null ? value : requireNonNull(fallback, name);
    }
  }

  public static Template parse(String text) {
    List<Slot> slots = new ArrayList<>();
    var literal = new StringBuilder();
    Matcher token = TOKEN.matcher(text);
    while (token.find()) {
      token.appendReplacement(literal, "");
      if (token.group().startsWith("$$")) {
        literal.append("${");
      } else if (token.group(1) == null) {
        throw new IllegalArgumentException(
            "a placeholder is not closed. For a literal ${, write $${.");
      } else {
        String[] parts = token.group(1).split(":-", 2);
        slots.add(
            new Slot(
                literal.toString(),
                parts[0].strip().toLowerCase(Locale.ROOT),
                parts.length > 1 ? parts[1] : null));
        literal.setLength(0);
      }
    }
    return new Template(text, List.copyOf(slots), token.appendTail(literal).toString());
  }

  /** Makes a template of bytes or other text in which nothing is an escape. */
  public static final class Builder {
    private final List<Slot> slots = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder literal = new StringBuilder();

    public void literal(String part) {
      text.append(part);
      literal.append(part);
    }

    public void slot(String name) {
      text.append("${").append(name).append('}');
      slots.add(new Slot(literal.toString(), name, null));
      literal.setLength(0);
    }

    public Template build() {
      return new Template(text.toString(), List.copyOf(slots), literal.toString());
    }
  }

  public boolean uses(String name) {
    return slots.stream().anyMatch(slot -> slot.name().equals(name));
  }

  /** Fills each placeholder with its value, or with its default where the value is null. */
  public String render(Function<String, @Nullable String> values) {
    if (slots.isEmpty()) {
      return tail;
    }
    var out = new StringBuilder(text.length() + 64);
    for (Slot slot : slots) {
      out.append(slot.before()).append(slot.fill(values));
    }
    return out.append(tail).toString();
  }

  /** As {@link #render}, but gives the texts before, between and after one placeholder's uses. */
  public List<String> renderAround(String gap, Function<String, @Nullable String> values) {
    List<String> parts = new ArrayList<>();
    var part = new StringBuilder();
    for (Slot slot : slots) {
      part.append(slot.before());
      if (slot.name().equals(gap)) {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(slot.fill(values));
      }
    }
    parts.add(part.append(tail).toString());
    return parts;
  }

  @Override
  public String toString() {
    return text;
  }
}
