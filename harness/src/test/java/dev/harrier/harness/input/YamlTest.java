package dev.harrier.harness.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlTest {
  enum Kind {
    QUORUM,
    CLASSIC_LAZY
  }

  @Tagged("do")
  interface Fault {}

  /** Listed in the test resources, as a user's plug-in would be. */
  public static final class Faults implements Plugin {
    @Override
    public List<Class<? extends Record>> records() {
      return List.of(SilentDrop.class, Crash.class);
    }
  }

  record SilentDrop(String target) implements Fault {}

  @Named("kill")
  record Crash(@Default("1") int times) implements Fault {
    Crash {
      if (times < 1) {
        throw new InvalidKey("times", "must be at least 1.");
      }
    }
  }

  record Step(Duration at, @Inline Fault fault) {}

  record Load(@Default("500/s") Rate rate, @Default("256B") Size size, @Nullable Share poison) {}

  record Plan(
      String name,
      @Default("quorum") Kind kind,
      @Default("{}") Load load,
      @Default("[]") List<Step> faults,
      @Default("[]") List<String> command,
      @Default("{}") Map<String, String> env,
      @Nullable Duration resumesWithin) {}

  private static final String PLAN =
      """
      name: drop
      kind: classic-lazy
      load: {rate: 30/min, size: 4KiB, poison: 5%}
      faults:
        - {at: 4s, do: silent-drop, target: consumer-1}
        - {at: 1.5min, do: kill}
      env: {PORT: 010, Debug: no}
      resumes-within: 200ms
      """;

  private static Plan read(String text, String... overrides) {
    return Yaml.read(Source.of("drop.yaml", text), Plan.class, List.of(overrides));
  }

  @Test
  void bindsEveryKindOfComponent() {
    assertThat(read(PLAN))
        .isEqualTo(
            new Plan(
                "drop",
                Kind.CLASSIC_LAZY,
                new Load(new Rate(0.5), new Size(4096), new Share(0.05)),
                List.of(
                    new Step(Duration.ofSeconds(4), new SilentDrop("consumer-1")),
                    new Step(Duration.ofSeconds(90), new Crash(1))),
                List.of(),
                Map.of("PORT", "010", "Debug", "no"),
                Duration.ofMillis(200)));
  }

  @Test
  void aFileAsPeopleSaveItReadsLikeTheCleanOne() {
    String typed =
        "\uFEFF"
            + PLAN.replace("\n", "\r\n\r\n")
                .replace("4s", "4 S")
                .replace("kind: classic-lazy", "Kind: CLASSIC_LAZY")
                .replace("kill", "Kill");

    assertThat(read(typed)).isEqualTo(read(PLAN));
  }

  @Test
  void reportsEveryMistakeAtOnceWithItsPlace() {
    assertThatThrownBy(
            () ->
                read(
                    """
        nmae: drop
        faults:
          - {at: 4, do: silent-dorp, target: a}
          - {at: 4s, do: kill, times: 0}
        """))
        .isInstanceOf(InputException.class)
        .hasMessage(
            """
        drop.yaml:1:1: unknown key "nmae". Did you mean "name"?
          nmae: drop
          ^
        drop.yaml:3:10: 4 needs a unit, as in 200ms, 5s or 2min.
            - {at: 4, do: silent-dorp, target: a}
                   ^
        drop.yaml:3:17: unknown fault "silent-dorp". Did you mean "silent-drop"?
            - {at: 4, do: silent-dorp, target: a}
                          ^
        drop.yaml:4:31: times must be at least 1.
            - {at: 4s, do: kill, times: 0}
                                        ^""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {name: a, name: b}                           | given twice
      {name: a, Name: b}                           | given twice
      {kind: quorum}                               | "name" is missing
      {name: }                                     | name needs a value
      {name: a, command: run it}                   | must be a list
      {name: a, load: 5}                           | must be a mapping
      {name: a, load: {size: 3GiB}}                | under 2GiB
      {name: a, load: {rate: 2000000/s}}           | to 1000000/s
      {name: a, load: {poison: 0.05}}              | needs a unit
      {name: a, resumes-within: -1s}               | cannot be negative
      {name: a, resumes-within: "1,5s"}            | is not a duration
      {name: a, faults: [{at: 1s}]}                | Use one of: kill, silent-drop
      {name: a, faults: [{at: 1s, do: kill, target: b}]} | unknown key "target"
      {name: !secret a}                            | as a tag
      {name: a, command: &c [*c]}                  | over the limit
      {name: [a}                                   | not valid YAML
          {name: a, resumes-within: }                  | resumes-within needs a value
      """)
  void refuses(String text, String reason) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("drop.yaml:1:")
        .hasMessageContaining(reason);
  }

  @Test
  void namesANoBreakSpaceThatWouldChangeTheStructure() {
    assertThatThrownBy(() -> read("name: a\nkind:\u00A0quorum"))
        .hasMessageStartingWith("drop.yaml:2:6: this is a no-break space");
    assertThat(read("name: a\u00A0b").name()).hasSize(3);
  }

  @Test
  @Timeout(10)
  void aLongValueIsRefusedQuickly() {
    assertThatThrownBy(() -> read("{name: a, resumes-within: 1" + " ".repeat(500_000) + "x}"))
        .hasMessageContaining("is not a duration");
  }

  @Test
  void refusesAliasBombsAndDeepNesting() {
    var bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
    for (int i = 1; i < 12; i++) {
      bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)));
    }

    assertThatThrownBy(() -> read(bomb.toString())).hasMessageContaining("50000 values");
    assertThatThrownBy(() -> read("[".repeat(5_000)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("40");
  }

  @Test
  void overridesReplaceValuesAndMakeMissingParents() {
    Plan plan =
        read(
            "{name: a, faults: [{at: 1s, do: kill}]}",
            "load.rate=200/s",
            "faults.0.at=2s",
            "faults.1={at: 3s, do: kill}");

    assertThat(plan.load()).isEqualTo(new Load(new Rate(200), new Size(256), null));
    assertThat(plan.faults())
        .extracting(Step::at)
        .containsExactly(Duration.ofSeconds(2), Duration.ofSeconds(3));
  }

  @Test
  void aMistakeInAnOverridePointsAtTheOverride() {
    assertThatThrownBy(() -> read(PLAN, "load.rat=1/s", "faults.7.at=1s", "name"))
        .hasMessageContaining(
            "--set:1:6: unknown key \"rat\". Did you mean \"rate\"?\n  load.rat=1/s")
        .hasMessageContaining("this list has 2 items")
        .hasMessageContaining("expected KEY=VALUE");
  }

  @Test
  void placeholdersNeedNoQuotesInsideBrackets() {
    assertThat(read("{name: a, command: [${java}, --delay=${retry.delay.millis:-5}]}").command())
        .containsExactly("${java}", "--delay=${retry.delay.millis:-5}");
  }

  @Test
  void mergedKeysGiveWayToWrittenOnes() {
    Plan plan = read("{name: a, faults: [&f {at: 1s, do: kill, times: 2}, {<<: *f, at: 2s}]}");

    assertThat(plan.faults().get(1)).isEqualTo(new Step(Duration.ofSeconds(2), new Crash(2)));
  }

  @Property(tries = 200, seed = "1")
  void whatIsWrittenReadsBackEqual(
      @ForAll String text,
      @ForAll @IntRange(max = 999_999) int number,
      @ForAll @LongRange(max = 9_000_000_000_000L) long nanos) {
    var plan =
        new Plan(
            text,
            Kind.CLASSIC_LAZY,
            new Load(new Rate(number / 7.0), new Size(number), new Share(number / 1e6)),
            List.of(new Step(Duration.ofNanos(nanos), new Crash(2))),
            List.of("null", "", "${a}", "5"),
            Map.of("k", text),
            null);

    assertThat(read(Yaml.write(plan))).isEqualTo(plan);
  }

  @Test
  void namesACharacterThatYamlDoesNotAllow() {
    assertThatThrownBy(() -> read("name: a\nkind: \u001b[0mquorum"))
        .hasMessageStartingWith("drop.yaml:2:7: YAML does not allow the character U+001B");
  }

  @Test
  void anOverrideThatCannotBeParsedHidesNoOtherMistake() {
    assertThatThrownBy(() -> read("nmae: a", "command=[a", "load.rate=5"))
        .hasMessageContainingAll("not valid YAML", "5 needs a unit", "drop.yaml:1:1: unknown key");
  }

  @Test
  void aMistakeThatAnAliasRepeatsIsShownOnce() {
    assertThatThrownBy(() -> read("{name: a, faults: [&f {at: 1, do: kill}, *f]}"))
        .isInstanceOf(InputException.class)
        .message()
        .containsOnlyOnce("needs a unit");
  }

  @Test
  void onlyNullTakesADeadlineAway() {
    assertThat(read(PLAN, "resumes-within=null").resumesWithin()).isNull();
  }
}
