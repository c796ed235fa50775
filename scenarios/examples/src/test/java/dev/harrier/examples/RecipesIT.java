package dev.harrier.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.harness.stack.docker.DockerEngine;
import dev.harrier.harness.stack.install.SetupCommand;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Builds and lints the recipes of {@code recipes/cases.yaml}, and runs {@code every-step} on both
 * forms of each. {@code -Drecipes=celery,nestjs/flawed} picks some. Where no container engine
 * answers, the Go recipe's programs run as processes, and the tests' names say so.
 */
@Tag("slow")
@ExtendWith(HarrierExtension.class)
class RecipesIT {
  private static final Path RECIPES = Path.of("recipes").toAbsolutePath();
  private static final int MOST_LINES = 12;
  private static final boolean ENGINE = DockerEngine.find().isPresent();

  /**
   * A row of the file. The last three keys are about the flawed form, as in {@link HandlerCase}.
   *
   * @param build shell commands that install, lint and build it, in its folder
   * @param image the command that builds its image
   * @param outage a store whose kill the mended form must also survive
   * @param steps the labels of the mended form's steps
   */
  record Recipe(
      List<String> build,
      @Nullable String image,
      @Nullable String outage,
      List<String> steps,
      List<String> breaks,
      HandlerCase.Flaw flaw,
      @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, List<Steps.Fault>> also) {}

  @TestFactory
  Stream<DynamicContainer> eachFormGetsItsRightResult(Harrier harrier) throws IOException {
    Map<String, Recipe> recipes = CaseFile.read("recipes/cases.yaml", Recipe.class);
    List<String> picks =
        List.of(System.getProperty("recipes", String.join(",", recipes.keySet())).split(","));
    List<String> names = picks.stream().map(pick -> pick.split("/", 2)[0]).distinct().toList();
    assertThat(names).isSubsetOf(recipes.keySet());
    return names.stream()
        .map(name -> tests(harrier, name, Objects.requireNonNull(recipes.get(name)), picks));
  }

  private static DynamicContainer tests(
      Harrier harrier, String name, Recipe recipe, List<String> picks) {
    Path folder = RECIPES.resolve(name);
    var shell = new SetupCommand(folder, Map.of());
    var flawed =
        new HandlerCase(
            "flawed", EffectRecord.NONE, recipe.breaks(), recipe.flaw(), recipe.also(), null);
    var mended = new HandlerCase("mended", EffectRecord.NONE, List.of(), null, Map.of(), null);
    List<String> build = new ArrayList<>(recipe.build());
    if (recipe.image() != null && ENGINE) {
      build.add(recipe.image());
    }
    List<DynamicTest> tests = new ArrayList<>();
    tests.add(dynamicTest("flawed", () -> check(harrier, name, flawed)));
    tests.add(
        dynamicTest(
            "mended",
            () ->
                assertThat(check(harrier, name, mended).handler())
                    .map(Steps.Step::label)
                    .isEqualTo(recipe.steps())));
    String store = recipe.outage();
    if (store != null) {
      var scenario =
          ScenarioBuilder.from("database-outage")
              .set("name", store + "-outage")
              .set("faults.0.store", store);
      tests.add(dynamicTest("outage", () -> run(harrier, scenario, name, mended)));
    }
    if (!picks.contains(name)) {
      tests.removeIf(test -> !picks.contains(name + "/" + test.getDisplayName()));
      assertThat(tests).as("the tests of %s among %s", name, picks).isNotEmpty();
    }
    tests.add(0, dynamicTest("builds", () -> build.forEach(line -> shell.run("sh", "-c", line))));
    String how = ENGINE ? ", as an image" : ", without its image";
    return dynamicContainer(recipe.image() == null ? name : name + how, tests);
  }

  private static Steps check(Harrier harrier, String recipe, HandlerCase form) throws IOException {
    var scenario =
        ScenarioBuilder.from("every-step")
            .set("name", "every-step-" + recipe + "-" + form.subject());
    RunResult result = run(harrier, scenario, recipe, form);
    Steps steps = Objects.requireNonNull(result.summary().steps(), "the summary has no steps");
    form.assertAgreesWith(steps, form.breaks().isEmpty());
    return steps;
  }

  /** Holds the verdict to the form's, and the counts to the service's own shipments. */
  private static RunResult run(
      Harrier harrier, ScenarioBuilder scenario, String recipe, HandlerCase form)
      throws IOException {
    RunResult result = runCopy(harrier, scenario, recipe, form);
    Journal.exact(CopiedShipments.take()).assertAgreesWith(recipe, result.summary().messages());
    RunAssert.assertThat(result).hasVerdict(form.breaks().isEmpty() ? Verdict.PASS : Verdict.FAIL);
    assertThat(result.broken()).as("broken").containsExactlyInAnyOrderElementsOf(form.breaks());
    assertThat(result.summary().doubts()).as("doubts").isEmpty();
    return result;
  }

  /** Runs a copy of the subject file, which lies beside it so that its paths hold. */
  private static RunResult runCopy(
      Harrier harrier, ScenarioBuilder scenario, String recipe, HandlerCase form)
      throws IOException {
    String name = recipe + "-" + form.subject();
    String text = Files.readString(RECIPES.resolve(recipe).resolve(form.subject() + ".yaml"));
    assertThat(text.lines()).as("lines of " + name).hasSizeLessThanOrEqualTo(MOST_LINES);
    if (!ENGINE) {
      text =
          text.replaceFirst("(?m)^image: .*", "command: [bin/worker]").replace("[/bin/", "[bin/");
    }
    // Where messages are lost, Harrier would wait 35 s for their effects.
    String lag = form.breaks().contains("lost") ? ", lag: 2s" : "";
    Path copy = RECIPES.resolve(recipe).resolve(name + ".copy.yaml");
    Files.writeString(
        copy,
        text.replaceFirst(
                "(?m)^effects: (.*)", "effects: {source: copied-shipments, of: $1" + lag + "}")
            + "name: "
            + name);
    try {
      return harrier.run(scenario, copy.toString());
    } finally {
      Files.delete(copy);
    }
  }
}
