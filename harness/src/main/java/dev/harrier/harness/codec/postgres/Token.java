package dev.harrier.harness.codec.postgres;

/**
 * A piece of SQL. A literal has no text, so that none can reach a label.
 *
 * @param text in small letters, unless it was quoted
 * @param depth how many parentheses are around it
 */
record Token(Kind kind, String text, int depth) {
  enum Kind {
    WORD,
    QUOTED_NAME,
    LITERAL,
    SYMBOL
  }

  /** The keyword or symbol, or empty for anything else. */
  String syntax() {
    return kind == Kind.WORD || kind == Kind.SYMBOL ? text : "";
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }
}
