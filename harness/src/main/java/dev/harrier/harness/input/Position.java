package dev.harrier.harness.input;

/** A place in a source; line and column count from 0, and the column counts code points. */
record Position(Source source, int line, int column) {
  private static final int REACH = 80;

  /** The message, then the line with a caret under this place. */
  String describe(String message) {
    String heading = source.name() + ":" + (line + 1) + ":" + (column + 1) + ": " + message;
    int[] text =
        source.text().lines().skip(Math.max(0, line)).findFirst().orElse("").codePoints().toArray();
    if (text.length == 0) {
      return heading;
    }
    int caret = Math.min(column, text.length);
    int from = Math.max(0, caret - REACH);
    String shown = new String(text, from, Math.min(text.length, caret + REACH) - from);
    return heading
        + "\n  "
        + shown.replaceAll("\\p{Cntrl}", " ")
        + "\n  "
        + " ".repeat(caret - from)
        + "^";
  }
}
