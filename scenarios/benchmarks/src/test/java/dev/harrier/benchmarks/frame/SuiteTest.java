package dev.harrier.benchmarks.frame;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuiteTest {
  private static final Metric SECONDS = Metric.less("s");

  @TempDir Path folder;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final List<String> turns = new CopyOnWriteArrayList<>();

  @Test
  void contendersTakeTurnsAndOnlyMeasuredRoundsCountAgainstTheBestPeer() throws IOException {
    Contender ours = contender("a", 1000, 30, 10, 20);
    List<Contender> peers = List.of(contender("b", 1, 5, 5, 5), contender("c", 1, 8, 9, 7));

    int code =
        run(
            "bench.rounds=3\nbench.warmups=1",
            row(
                "row",
                List.of(ours, peers.get(0), peers.get(1)),
                Ratio.gain("rate", Metric.RATE, ours, peers).withTarget(3),
                Ratio.gain("sooner", SECONDS, ours, peers),
                Ratio.cost("later", SECONDS, ours, peers).withTarget(4)));

    assertThat(code).isZero();
    assertThat(String.join("", turns)).isEqualTo("abc" + "cab" + "bca" + "abc");
    assertThat(ratios()).isEqualTo(Map.of("rate", 2.5, "sooner", 0.25, "later", 4.0));
    assertThat(printed.toString(UTF_8))
        .contains(
            "20 (10 to 30) messages/s",
            "rate = 2.50: a against c; target at least 3: MISSED",
            "later = 4.00: a against b; target at most 4: met");
  }

  @Test
  void aWrongResultFailsTheRunAndHasNoRatioWhileOtherRowsGoOn() throws IOException {
    Contender wrong =
        new Contender(
            "<wrong>",
            "",
            () -> {
              throw new IllegalStateException("an effect happened twice");
            });
    Contender right = contender("<right>", 1);

    int code =
        run(
            "bench.rounds=1\nbench.warmups=0",
            row("bad", List.of(wrong), Ratio.gain("bad", SECONDS, wrong, List.of(wrong))),
            row("good", List.of(right), Ratio.gain("good", SECONDS, right, List.of(right))));

    assertThat(code).isOne();
    assertThat(ratios()).containsOnlyKeys("good");
    assertThat(Files.readString(folder.resolve("benchmarks.html")))
        .contains("&lt;wrong&gt;: an effect happened twice", "settings of &lt;right&gt;")
        .doesNotContain("<wrong>", "<right>");
  }

  @Test
  void aKeyThatContestsShareHasTheWorstOfTheirRatios() throws IOException {
    Row[] rows =
        DoubleStream.of(4, 2, 8, 5)
            .mapToObj(
                value -> {
                  Contender ours = contender("ours", value);
                  Contender peer = contender("peer", 1);
                  return row(
                      "row" + value,
                      List.of(ours, peer),
                      Ratio.gain("gain", Metric.RATE, ours, List.of(peer)),
                      Ratio.cost("cost", SECONDS, ours, List.of(peer)));
                })
            .toArray(Row[]::new);

    assertThat(run("bench.rounds=1\nbench.warmups=0", rows)).isZero();

    assertThat(ratios()).isEqualTo(Map.of("gain", 2.0, "cost", 8.0));
  }

  @ParameterizedTest
  @CsvSource({
    "bench.rows=rwo, the rows are [row]",
    "bench.rounds=0, from 1 to 999",
    "bench.warmups=-1, from 0 to 99",
    "bench.scale=0.0, above 0"
  })
  void badOptionsAreNamed(String option, String message) throws IOException {
    assertThat(run(option, row("row", List.of()))).isEqualTo(2);
    assertThat(printed.toString(UTF_8)).contains(message);
  }

  private Contender contender(String name, double... values) {
    Iterator<Double> next = Arrays.stream(values).iterator();
    return new Contender(
        name,
        "settings of " + name,
        () -> {
          turns.add(name);
          double value = next.next();
          return Map.of(Metric.RATE, value, SECONDS, value);
        });
  }

  private static Row row(String name, List<Contender> contenders, Ratio... ratios) {
    Contest contest = new Contest(name, "work", List.of(Metric.RATE), contenders, List.of(ratios));
    return Row.standard(bench -> List.of(contest), name);
  }

  private int run(String options, Row... rows) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(options));
    return Suite.run(List.of(rows), properties, folder, new PrintStream(printed, true, UTF_8));
  }

  private Map<String, Double> ratios() throws IOException {
    return new ObjectMapper()
        .readerForMapOf(Double.class)
        .readValue(folder.resolve("ratios.json").toFile());
  }
}
