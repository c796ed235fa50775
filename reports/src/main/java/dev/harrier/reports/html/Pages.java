package dev.harrier.reports.html;

import dev.harrier.reports.compare.Comparison;
import dev.harrier.reports.compare.Trend;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.Summary;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;

/**
 * Renders the templates in {@code src/main/jte}, which the build compiles and which escape all
 * text.
 */
public final class Pages {
  private static final TemplateEngine ENGINE =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Pages.class.getClassLoader(), "dev.harrier.reports.templates");

  private Pages() {}

  public static String run(Summary summary) {
    return render("run.jte", Map.of("run", summary));
  }

  public static String suite(Suite suite) {
    return render("suite.jte", Map.of("suite", suite));
  }

  public static String comparison(Comparison comparison, boolean hasTrend) {
    return render("comparison.jte", Map.of("comparison", comparison, "hasTrend", hasTrend));
  }

  public static String trend(Trend trend) {
    return render("trend.jte", Map.of("trend", trend));
  }

  private static String render(String template, Map<String, Object> parameters) {
    StringOutput page = new StringOutput();
    ENGINE.render(template, parameters, page);
    return page.toString();
  }
}
