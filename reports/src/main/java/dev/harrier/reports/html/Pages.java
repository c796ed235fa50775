package dev.harrier.reports.html;

import dev.harrier.reports.compare.Comparison;
import dev.harrier.reports.compare.Trend;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.Summary;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Renders the templates in {@code src/main/jte}, which the build compiles and which escape all
 * text.
 */
public final class Pages {
  private static final TemplateEngine ENGINE =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Pages.class.getClassLoader(), "dev.harrier.reports.templates");

  private Pages() {}

  /** {@code index} is the suite's page, if the run belongs to a suite. */
  public static String run(Summary summary, @Nullable Path index, Links links) {
    String address = Objects.requireNonNullElse(links.to(index), "");
    return render("run.jte", Map.of("run", summary, "index", address, "links", links));
  }

  public static String suite(Suite suite, Links links) {
    return render("suite.jte", Map.of("suite", suite, "links", links));
  }

  public static String comparison(Comparison comparison, boolean hasTrend, Links links) {
    return render(
        "comparison.jte", Map.of("comparison", comparison, "hasTrend", hasTrend, "links", links));
  }

  public static String trend(Trend trend, Links links) {
    return render("trend.jte", Map.of("trend", trend, "links", links));
  }

  private static String render(String template, Map<String, Object> parameters) {
    StringOutput page = new StringOutput();
    ENGINE.render(template, parameters, page);
    return page.toString();
  }
}
