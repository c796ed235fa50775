package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.cli.Main;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.shard.ExpectedTime;
import dev.harrier.harness.shard.LoadShare;
import dev.harrier.harness.shard.PlannedRun;
import dev.harrier.harness.shard.Shard;
import dev.harrier.harness.shard.ShardFolder;
import dev.harrier.harness.shard.Terms;
import dev.harrier.reports.suite.ShardRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shards with no broker: the scenarios that are run here do not apply to their subject. */
class ShardsTest {
  private static final String SUBJECT =
      "command: [sh, '${amqp.url}', '${effects.file}']\neffects: {source: file}\n";

  @TempDir private Path folder;

  /** {@code ~} stands for the test's folder. */
  private String harrier(int expectedCode, String line) {
    StringWriter text = new StringWriter();
    PrintWriter writer = new PrintWriter(text, true);
    String[] arguments =
        Stream.of(line.split(" "))
            .map(word -> word.replace("~", folder.toString()))
            .toArray(String[]::new);

    int code = Main.commandLine().setOut(writer).setErr(writer).execute(arguments);

    assertThat(code).as(text.toString()).isEqualTo(expectedCode);
    return text.toString();
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
  }

  private static List<Plan> plans(List<String> scenarios, String... settings) {
    return Plan.of(scenarios, Catalogue.DEFAULT_SUBJECT, List.of(settings), Path.of(""));
  }

  private static long millis(List<PlannedRun> runs) {
    return runs.stream().mapToLong(run -> ExpectedTime.of(run.plan()).toMillis()).sum();
  }

  @Test
  void eachOfFourShardsIsExpectedToTakeAtMostThirtyPercentOfTheCatalogue() {
    List<PlannedRun> all =
        plans(Catalogue.suiteNames()).stream()
            .map(plan -> new PlannedRun(plan, Path.of(plan.scenario().runName()), 0))
            .toList();
    List<PlannedRun> taken = new ArrayList<>();

    for (int index = 1; index <= 4; index++) {
      Terms terms = new Terms(List.of(), null, null);
      List<PlannedRun> own =
          new ShardFolder(new Shard(index, 4), folder.resolve("s" + index), terms).takeRuns(all);
      System.out.printf(
          "Shard %d/4: %d of %d runs, expected to take %d of %d ms%n",
          index, own.size(), all.size(), millis(own), millis(all));
      assertThat(millis(own)).isLessThanOrEqualTo(millis(all) * 30 / 100);
      taken.addAll(own);
    }

    assertThat(taken).containsExactlyInAnyOrderElementsOf(all);
  }

  @Test
  void everyBuiltInSubjectHasADigestOfItsOwn() {
    List<String> digests = new ArrayList<>();
    for (String subject : Catalogue.subjectNames()) {
      Plan plan = Plan.single(Plan.of(List.of("baseline"), subject, List.of(), Path.of("")));
      Path out = folder.resolve(subject);
      new ShardFolder(new Shard(1, 1), out, new Terms(List.of(), null, null))
          .takeRuns(List.of(new PlannedRun(plan, Path.of("baseline"), 0)));
      digests.add(ShardRecord.read(out).terms().get("subject").replace(subject, ""));
    }

    assertThat(digests).doesNotHaveDuplicates();
  }

  @Test
  void theEstimateFollowsTheLoadTheWatchAndTheFaults() {
    for (String setting :
        List.of("load.duration=1h", "watch=1h", "faults=[{do: pause, lasts: 6min, times: 10}]")) {
      assertThat(ExpectedTime.of(plans(List.of("baseline"), setting).get(0)).toMinutes())
          .as(setting)
          .isEqualTo(60);
    }
  }

  @Test
  void theSharesOfALoadAddUpToIt() {
    Plan whole = plans(List.of("burst"), "load.backlog=7").get(0);

    List<Load> shares =
        IntStream.rangeClosed(1, 4)
            .mapToObj(index -> new LoadShare(new Shard(index, 4)).of(whole).scenario().load())
            .toList();

    assertThat(shares).extracting(Load::backlog).containsExactly(2, 2, 2, 1);
    assertThat(shares.get(3).trickle()).hasToString("12.5/s");
    assertThat(shares.get(3).shape())
        .containsEntry(
            "steps", "25/s for 500ms, 25/s to 750/s for 500ms, 750/s for 1s, 25/s for 1s");
  }

  @Test
  void shardsAgreeWhereverTheirFilesLieAndHoweverTheyAreTyped() throws IOException {
    write("here/s.yaml", SUBJECT);
    write("there/s.yaml", "\uFEFF# A comment\r\n" + SUBJECT.replace("\n", "\r\n"));
    String here = " --subject ~/here/s.yaml --shard ";
    harrier(0, "run never-acks mixed-ttl" + here + "1/3 --out ~/shards/1");
    harrier(0, "run mixed-ttl never-acks --subject ~/there/s.yaml --shard 2/3 --out ~/shards/2");
    assertThat(harrier(0, "run never-acks mixed-ttl" + here + "3/3 --out ~/shards/3"))
        .contains("Shard 3/3 takes 0 of 2 runs.");

    // Nothing passed, which no shard can know by itself.
    assertThat(harrier(3, "merge ~/shards --out ~/merged"))
        .contains("Of 2 scenarios, 2 did not apply. Merged from 3 shards.");
  }

  @ParameterizedTest
  @CsvSource({
    "~/a.yaml --subject ~/other/s.yaml, subject:",
    "~/other/a.yaml --subject ~/s.yaml, plan:",
    "~/a.yaml never-acks --subject ~/s.yaml, plan:",
    "~/a.yaml --subject ~/s.yaml --repeat 2, plan:",
    "~/a.yaml --subject ~/s.yaml --set work=3ms, settings: none",
    "~/a.yaml --subject ~/s.yaml --label 2.4, label: none",
    "~/a.yaml --subject ~/s.yaml --seed 7, seed: none"
  })
  void aShardOfAnotherCommandIsRefused(String second, String difference) throws IOException {
    write("s.yaml", SUBJECT);
    write("other/s.yaml", SUBJECT + "promise: at-least-once\n");
    write("a.yaml", "name: a\nload: {poison: 1%}\n");
    write("other/a.yaml", "name: a\nload: {poison: 2%}\n");
    harrier(0, "run ~/a.yaml --subject ~/s.yaml --shard 1/2 --out ~/1");
    harrier(0, "run " + second + " --shard 2/2 --out ~/2");

    assertThat(harrier(2, "merge ~/1 ~/2 --out ~/merged")).contains(difference);
    assertThat(ShardRecord.read(folder.resolve("1")).terms()).containsKey("Harrier version");
  }

  @Test
  void aShardSharesItsFolderWithNoOtherCommand() throws IOException {
    write("s.yaml", SUBJECT);
    String run = "run --subject ~/s.yaml ";
    harrier(0, run + "never-acks --shard 1/2 --out ~/shard");
    harrier(3, run + "never-acks --out ~/plain");

    assertThat(harrier(2, run + "never-acks --shard 2/2 --out ~/shard")).contains("holds a shard");
    assertThat(harrier(2, run + "mixed-ttl --out ~/shard")).contains("holds a shard");
    assertThat(harrier(2, run + "mixed-ttl --shard 1/2 --out ~/plain")).contains("holds results");
  }
}
