package dev.harrier.reports.text;

import dev.harrier.reports.compare.Comparison;
import dev.harrier.reports.compare.Difference;
import dev.harrier.reports.compare.Figure;
import dev.harrier.reports.compare.Gate;
import dev.harrier.reports.compare.ScenarioComparison;
import dev.harrier.reports.format.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A comparison for a pull request, and for a terminal. */
public final class ComparisonText {
  /** A longer suite lists in the terminal only the scenarios that need attention. */
  private static final int MOST_LISTED = 3;

  private ComparisonText() {}

  public static String markdown(Comparison comparison) {
    Markdown page =
        new Markdown()
            .heading(2, "Harrier comparison: " + comparison.gate().text())
            .paragraph(sides(comparison) + " " + comparison.reason())
            .bullets(comparison.caveats());
    for (ScenarioComparison scenario : comparison.scenarios()) {
      page.heading(3, scenario.scenario() + ": " + scenario.gate().text())
          .paragraph(scenario.reason())
          .bullets(scenario.stepChanges())
          .table(
              List.of("Figure", "Baseline", "Candidate", "Change", "Interval", "Judgement"),
              scenario.figures().stream().map(ComparisonText::row).toList())
          .bullets(scenario.differences().stream().map(Difference::describe).toList());
    }
    return page.toString();
  }

  public static String plain(Comparison comparison) {
    List<String> lines = new ArrayList<>();
    lines.add(comparison.gate().name() + "  " + comparison.reason());
    lines.add(sides(comparison));
    for (ScenarioComparison scenario : comparison.scenarios()) {
      if (scenario.needsAttention() || comparison.scenarios().size() <= MOST_LISTED) {
        lines.add("");
        lines.add(scenario.scenario() + ": " + scenario.reason());
        scenario.stepChanges().forEach(change -> lines.add("  " + change));
        lines.addAll(aligned(scenario.figures().stream().map(ComparisonText::row).toList()));
        scenario.differences().forEach(each -> lines.add("  Note: " + each.describe()));
        Path page = scenario.candidate() == null ? null : scenario.candidate().worst().page();
        if (scenario.gate() != Gate.PASS && page != null) {
          lines.add("  Candidate's run: " + page);
        }
      }
    }
    if (!comparison.caveats().isEmpty()) {
      lines.add("");
      lines.addAll(comparison.caveats());
    }
    // ASCII signs survive a terminal whose locale is not UTF-8.
    return lines.stream()
        .map(Words::oneLine)
        .collect(Collectors.joining("\n"))
        .replace(Words.ABSENT, "-")
        .replace('×', 'x');
  }

  private static List<String> aligned(List<List<String>> figures) {
    if (figures.isEmpty()) {
      return List.of();
    }
    List<List<String>> rows = new ArrayList<>(figures);
    rows.add(0, List.of("", "baseline", "candidate", "change", "interval", ""));
    StringBuilder layout = new StringBuilder();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      layout.append("  %-").append(width).append('s');
    }
    return rows.stream()
        .map(row -> layout.toString().formatted(row.toArray()).stripTrailing())
        .toList();
  }

  private static String sides(Comparison comparison) {
    return "Baseline: %s. Candidate: %s."
        .formatted(comparison.baseline().name(), comparison.candidate().name());
  }

  private static List<String> row(Figure figure) {
    return List.of(
        figure.name(),
        figure.metric().format(figure.baseline()),
        figure.metric().format(figure.candidate()),
        figure.changeText(),
        figure.intervalText(),
        Words.nameOf(figure.status()));
  }
}
