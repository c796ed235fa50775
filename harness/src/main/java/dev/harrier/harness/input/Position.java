package dev.harrier.harness.input;

import java.util.stream.Collectors;

/** A place in a source; line and column count from 0, and the column counts code points. */
record Position(Source source, int line, int column) {
  /** The message, then the line with a caret under this place. Neither shows a secret. */
  String describe(String message) {
    Excerpt excerpt = new Excerpt(this);
    return "%s:%s:%s: %s%s"
        .formatted(source.name(), line + 1, column + 1, excerpt.withoutSecrets(message), excerpt);
  }

  /** The source's text from here on. */
  String rest() {
    String lines = source.text().lines().skip(line).collect(Collectors.joining("\n"));
    int skipped = Math.min(column, lines.codePointCount(0, lines.length()));
    return lines.substring(lines.offsetByCodePoints(0, skipped));
  }
}
