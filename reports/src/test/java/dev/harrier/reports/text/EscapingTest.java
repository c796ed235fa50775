package dev.harrier.reports.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.Sample;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.suite.Sharding;
import dev.harrier.reports.suite.StoredRun;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.Verdict;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class EscapingTest {
  @Provide
  Arbitrary<String> awkward() {
    return Arbitraries.of(
            "a",
            " ",
            "\n",
            "\r",
            "\0",
            "\u001b[31m",
            "\ud83d",
            "|",
            "\\",
            "`",
            "```",
            "*",
            "_",
            "#",
            "-",
            "+",
            "1. ",
            "<b>",
            "&lt;",
            "[a](b)",
            "![",
            "~",
            "]]>",
            "\"",
            "@a")
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  @Property(tries = 200, seed = "1")
  void textAddsNoElementToMarkdown(@ForAll("awkward") String text) {
    assertThat(elements(text + "a")).isEqualTo(elements("a"));
  }

  @Property(tries = 100, seed = "1")
  void textAddsNoElementToXml(@ForAll("awkward") String text) throws Exception {
    StoredRun run =
        new StoredRun(Sample.run().verdict(Verdict.FAIL).withText(text).build(), "", null);
    String xml =
        JunitXml.of(new Suite(List.of(new Repeats(List.of(run))), List.of(), Sharding.NONE));

    Document parsed =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)));

    assertThat(parsed.getElementsByTagName("*").getLength()).isEqualTo(3);
  }

  private static List<String> elements(String text) {
    String markdown =
        new Markdown()
            .heading(2, text)
            .paragraph(text)
            .bullets(List.of(text))
            .table(List.of("a", "b"), List.of(List.of(text, text)))
            .code(text)
            .toString();
    var tables = List.of(TablesExtension.create());
    String html =
        HtmlRenderer.builder()
            .extensions(tables)
            .build()
            .render(Parser.builder().extensions(tables).build().parse(markdown));
    return Pattern.compile("<[^>]*>").matcher(html).results().map(tag -> tag.group()).toList();
  }
}
