package dev.harrier.reports.text;

import dev.harrier.reports.format.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Builds GitHub-flavoured Markdown in which every given string stays text. */
final class Markdown {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~#$]");

  private final StringBuilder out = new StringBuilder();

  Markdown heading(int level, String text) {
    out.append("#".repeat(level)).append(' ').append(escape(text)).append("\n\n");
    return this;
  }

  Markdown paragraph(String text) {
    out.append(block(text)).append("\n\n");
    return this;
  }

  Markdown bullets(List<String> items) {
    items.forEach(item -> out.append("- ").append(block(item)).append('\n'));
    out.append(items.isEmpty() ? "" : "\n");
    return this;
  }

  /**
   * The fence is made longer than any run of backticks in the text, so the text cannot close it.
   */
  Markdown code(String text) {
    String fence = "```";
    while (text.contains(fence)) {
      fence += "`";
    }
    out.append(fence)
        .append('\n')
        .append(Words.printable(text))
        .append('\n')
        .append(fence)
        .append("\n\n");
    return this;
  }

  Markdown table(List<String> header, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      row(header);
      out.append("|---".repeat(header.size())).append("|\n");
      rows.forEach(this::row);
      out.append('\n');
    }
    return this;
  }

  private void row(List<String> cells) {
    out.append(
        cells.stream().map(Markdown::escape).collect(Collectors.joining(" | ", "| ", " |\n")));
  }

  /** At the start of a line, a dash or a number would open a list. */
  private static String block(String text) {
    return escape(text)
        .replaceFirst("^([-+])", "\\\\$1")
        .replaceFirst("^(\\d+)([.)] )", "$1\\\\$2");
  }

  private static String escape(String text) {
    // The word joiner keeps "@name" from notifying someone.
    return MARKUP
        .matcher(Words.oneLine(text).strip())
        .replaceAll("\\\\$0")
        .replace("@", "@&#8288;");
  }

  @Override
  public String toString() {
    return out.toString().stripTrailing() + "\n";
  }
}
