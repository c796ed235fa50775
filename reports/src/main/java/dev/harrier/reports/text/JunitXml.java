package dev.harrier.reports.text;

import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.suite.StoredRun;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.suite.UnfinishedRun;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * A suite as one test case for each run. An inconclusive run is an error, since CI passes a skip.
 */
public final class JunitXml {
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  private final XMLStreamWriter xml;

  private JunitXml(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static String of(Suite suite) {
    StringWriter out = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      new JunitXml(xml).write(suite);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return out + "\n";
  }

  private void write(Suite suite) throws XMLStreamException {
    List<Summary> runs = suite.summaries();
    List<String> problems = suite.sharding().problems();
    int gaps = suite.unfinished().size() + problems.size();
    xml.writeStartDocument("UTF-8", "1.0");
    open(0, "testsuite");
    attribute("name", "harrier");
    attribute("tests", runs.size() + gaps);
    attribute("failures", count(runs, Verdict.FAIL));
    attribute("errors", count(runs, Verdict.INCONCLUSIVE) + gaps);
    attribute("skipped", count(runs, Verdict.NOT_APPLICABLE));
    attribute(
        "time",
        BigDecimal.valueOf(runs.stream().mapToLong(run -> run.run().durationMillis()).sum(), 3));
    for (Repeats repeats : suite.scenarios()) {
      int size = repeats.runs().size();
      for (int i = 0; i < size; i++) {
        testCase(
            repeats.scenario() + (size > 1 ? " [" + (i + 1) + "]" : ""), repeats.runs().get(i));
      }
    }
    for (UnfinishedRun run : suite.unfinished()) {
      unfinished(run.folder(), run.describe());
    }
    for (int i = 0; i < problems.size(); i++) {
      unfinished("shards [" + (i + 1) + "]", problems.get(i));
    }
    close(0);
  }

  private void unfinished(String name, String message) throws XMLStreamException {
    open(1, "testcase");
    attribute("name", name);
    attribute("classname", "harrier");
    open(2, "error");
    attribute("message", message);
    attribute("type", "unfinished");
    xml.writeEndElement();
    close(1);
  }

  private void testCase(String name, StoredRun stored) throws XMLStreamException {
    Summary run = stored.summary();
    open(1, "testcase");
    attribute("name", name);
    attribute("classname", "harrier." + run.subject().name());
    attribute("time", BigDecimal.valueOf(run.run().durationMillis(), 3));
    if (run.verdict() != Verdict.PASS) {
      open(
          2,
          switch (run.verdict()) {
            case FAIL -> "failure";
            case NOT_APPLICABLE -> "skipped";
            default -> "error";
          });
      attribute("message", run.reason());
      if (run.verdict() != Verdict.NOT_APPLICABLE) {
        attribute("type", run.verdict().text());
        List<String> lines = new ArrayList<>(FailureLines.of(run));
        lines.add("Report: " + stored.folder() + StoredRun.PAGE_NAME);
        lines.add("Repeat: " + run.run().command());
        xml.writeCharacters(legal(String.join("\n", lines)));
      }
      xml.writeEndElement();
    }
    close(1);
  }

  private void open(int depth, String element) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
  }

  private void close(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, legal(value.toString()));
  }

  private static long count(List<Summary> runs, Verdict verdict) {
    return runs.stream().filter(run -> run.verdict() == verdict).count();
  }

  /** XML has no way to write most control characters, not even escaped. */
  private static String legal(String text) {
    return NOT_XML.matcher(text).replaceAll("?");
  }
}
