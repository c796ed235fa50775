package dev.harrier.harness.input;

/** A place in a source; line and column count from 0, and the column counts code points. */
record Position(Source source, int line, int column) {
  /** The message, then the line with a caret under this place. Neither shows a secret. */
  String describe(String message) {
    Excerpt excerpt = new Excerpt(this);
    return "%s:%s:%s: %s%s"
        .formatted(source.name(), line + 1, column + 1, excerpt.withoutSecrets(message), excerpt);
  }
}
