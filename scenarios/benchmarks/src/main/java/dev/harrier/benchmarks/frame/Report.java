package dev.harrier.benchmarks.frame;

import com.fasterxml.jackson.databind.ObjectMapper;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One run's results as text, as a page and as ratios.json. */
public record Report(String method, List<Result> results, List<String> failures) {
  static void print(Result result, PrintStream out) {
    Contest contest = result.contest();
    int width = contest.contenders().stream().mapToInt(c -> c.name().length()).max().orElse(1);
    for (Contender contender : contest.contenders()) {
      out.println(
          contest.metrics().stream()
              .map(metric -> result.spread(contender, metric).text() + " " + metric.unit())
              .collect(
                  Collectors.joining(
                      ", ",
                      "  " + contender.name() + " ".repeat(width + 2 - contender.name().length()),
                      "")));
    }
    contest.ratios().forEach(ratio -> out.println("  " + result.text(ratio)));
  }

  void write(Path folder) throws IOException {
    Map<String, Double> ratios = new LinkedHashMap<>();
    for (Result result : results) {
      for (Ratio ratio : result.contest().ratios()) {
        ratios.merge(ratio.key(), result.value(ratio), ratio.cost() ? Math::max : Math::min);
      }
    }
    Files.createDirectories(folder);
    new ObjectMapper()
        .writerWithDefaultPrettyPrinter()
        .writeValue(folder.resolve("ratios.json").toFile(), ratios);
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, null, "dev.harrier.benchmarks.templates")
        .render("benchmarks.jte", this, page);
    Files.writeString(folder.resolve("benchmarks.html"), page.toString());
  }
}
