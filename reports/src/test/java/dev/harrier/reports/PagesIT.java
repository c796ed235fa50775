package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.suite.PlannedRuns;
import dev.harrier.reports.suite.Sweep;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.PointerInput.Origin;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Opens each kind of page in Chromium, with markup in all of its text. */
class PagesIT {
  /** Counts the canvases with coloured pixels; axes and grid alone are grey. */
  private static final String DRAWN_CHARTS =
      """
      return [...document.querySelectorAll('.chart canvas')].filter(canvas => {
        const data = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
        let coloured = 0;
        for (let i = 0; i < data.length; i += 4) {
          const [r, g, b, alpha] = data.subarray(i, i + 4);
          const faultMark = r - g > 100 && Math.abs(g - b) < 30;
          coloured += alpha > 128 && !faultMark && Math.max(r, g, b) - Math.min(r, g, b) > 80;
        }
        return coloured > 20;
      }).length
      """;

  @TempDir static Path dir;
  private static ChromeDriver browser;

  @BeforeAll
  static void writePagesAndStartBrowser() {
    browser = Browser.start();
    List<Path> releases = new ArrayList<>();
    for (int release = 1; release <= 3; release++) {
      releases.add(dir.resolve("v" + release));
      for (int repeat = 1; repeat <= 2; repeat++) {
        Sample.run()
            .withText(Sample.MARKUP)
            .label("v" + release)
            .verdict(release == 1 ? Verdict.FAIL : Verdict.PASS)
            .millis(3 * release + repeat / 10.0, 0, 0)
            .fault(4000 + 37 * repeat, 3000L)
            .drawn(12_000, 3)
            .writeTo(dir.resolve("v" + release + "/drop/" + repeat));
      }
    }
    Reports.writeSuite(releases.get(0));
    Path linked = dir.resolve("old & new #1");
    PlannedRuns.update(linked, none -> List.of("drop/1/"));
    Reports.writeSuite(linked);
    Sample.run().verdict(Verdict.FAIL).writeTo(linked.resolve("drop/1"));
    Reports.writeSuite(linked);
    Reports.compare(List.of(linked, linked), Thresholds.defaults(), dir.resolve("failing"));
    for (String value : List.of("500us", "2ms", "40ms")) {
      Sample.run()
          .named(value)
          .withText(Sample.MARKUP)
          .verdict(value.equals("40ms") ? Verdict.FAIL : Verdict.PASS)
          .load(Sweep.NAME, "s")
          .load(Sweep.VALUE, value)
          .writeTo(dir.resolve("sweep/" + value));
    }
    PlannedRuns.update(dir.resolve("sweep"), none -> List.of("<img src=x>/"));
    Reports.writeSuite(dir.resolve("sweep"));
    Reports.compare(releases, Thresholds.defaults(), dir);
    Sample.run()
        .withText(Sample.MARKUP)
        .verdict(Verdict.INCONCLUSIVE)
        .latency(null)
        .writeTo(dir.resolve("bare"));
    Sample.run().fault(4000, 3000L).drawn(12_000, 3).writeTo(dir.resolve("plain"));
    Sample.run().steps(SampleHandler.markThenAct("").build()).writeTo(dir.resolve("unsafe"));
    Sample.run().steps(SampleHandler.large().build()).writeTo(dir.resolve("large"));
    Sample.run()
        .steps(SampleHandler.markThenAct(Sample.MARKUP + "x".repeat(100)).build())
        .latency(null)
        .writeTo(dir.resolve("steps"));
  }

  @AfterAll
  static void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void theConsoleIsEmpty() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "v1/drop/1/report.html, 5, 1280, light",
    "v1/drop/1/report.html, 5, 375, dark",
    "bare/report.html, 0, 375, light",
    "steps/report.html, 0, 1280, light",
    "steps/report.html, 0, 375, dark",
    "v1/index.html, 0, 375, dark",
    "sweep/index.html, 1, 375, light",
    "comparison.html, 5, 1280, dark",
    "comparison.html, 5, 375, light",
    "trend.html, 5, 375, dark"
  })
  void drawsItsChartsFitsTheScreenFetchesNothingAndKeepsMarkupAsText(
      String page, long charts, int width, String scheme) throws IOException {
    open(page, width, scheme);

    awaitDrawn(charts);
    assertThat(
            browser.executeScript(
                "return document.documentElement.scrollWidth <= document.documentElement.clientWidth"))
        .isEqualTo(true);
    assertThat(requests()).containsExactly(dir.resolve(page).toUri().toString());
    assertThat(find("main").getText()).contains(Sample.MARKUP);
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();
  }

  @Test
  void theFirstScreenHasTheVerdictTheChecksAndTheFates() {
    open("plain/report.html", 1280, "light");

    assertThat(find(".verdict").getText()).isEqualTo("PASS");
    assertThat(find("#checks").getText()).contains("at most 5 s", "3.1 s");
    assertThat(find("#fates").getText()).contains("6,000 confirmed", "5,980");
    assertThat(find("#fates").getRect().getY() + find("#fates").getRect().getHeight())
        .isLessThan(720);
  }

  @Test
  void theTimelineSharesItsCursorAndZoom() {
    open("plain/report.html", 1280, "light");
    WebElement rates = browser.findElements(By.cssSelector(".timeline .u-over")).get(1);
    browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", rates);

    new Actions(browser).moveToElement(rates).perform();
    awaitTimesUnderCursor("6 s");
    assertThat(find(".timeline").getText()).containsPattern("offered\\s*500/s");

    int quarter = rates.getSize().getWidth() / 4;
    new Actions(browser)
        .clickAndHold()
        .moveByOffset(quarter, 0)
        .release()
        .moveToElement(rates)
        .perform();
    awaitTimesUnderCursor("7.5 s");

    find("[data-move=all]").click();
    assertThat(find(".tools output").getText()).isEqualTo("0 s to 12 s");
    find("#faults a").click();
    assertThat(find(".tools output").getText()).isEqualTo("3 s to 8.5 s");
  }

  @Test
  void aScenarioThatPassesIsDrawnWhenOpened() {
    Path suite = dir.resolve("two");
    Stream.of("a", "b")
        .forEach(name -> Sample.run().named(name).drawn(2000, 1).writeTo(suite.resolve(name)));
    Reports.compare(List.of(suite, suite), Thresholds.defaults(), suite);
    open("two/comparison.html", 1280, "light");
    assertThat(browser.findElements(By.tagName("canvas"))).isEmpty();

    find("summary").click();

    awaitDrawn(5);
  }

  @Test
  void aFailingComparisonLeadsToTheRunsCauseAndOnToItsSuite() {
    open("failing/comparison.html", 375, "light");

    browser.findElement(By.partialLinkText("candidate's run")).click();
    assertThat(find("section").getText()).contains("Cause and remedy", "Ack after the effect.");
    assertThat(find("#findings h2").getText()).isEqualTo("General advice");

    browser.findElement(By.linkText("All runs of the suite")).click();
    assertThat(browser.getTitle()).startsWith("Suite: fail");
  }

  @Test
  void aFingerDraggedSidewaysZooms() {
    open("plain/report.html", 375, "light");
    WebElement chart = find(".timeline .u-over");
    browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", chart);
    int quarter = chart.getSize().getWidth() / 4;
    PointerInput finger = new PointerInput(PointerInput.Kind.TOUCH, "finger");

    browser.perform(
        List.of(
            new Sequence(finger, 0)
                .addAction(
                    finger.createPointerMove(Duration.ZERO, Origin.fromElement(chart), -quarter, 0))
                .addAction(finger.createPointerDown(0))
                .addAction(
                    finger.createPointerMove(
                        Duration.ofMillis(100), Origin.fromElement(chart), 0, 0))
                .addAction(
                    finger.createPointerMove(
                        Duration.ofMillis(100), Origin.fromElement(chart), quarter, 0))
                .addAction(finger.createPointerUp(0))));

    // The middle half of 12 s, to within a pixel or two.
    await()
        .untilAsserted(
            () ->
                assertThat(find(".tools output").getText())
                    .matches("(2\\.9|3)[.\\d]* s to (8\\.9|9)[.\\d]* s"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1280, 375})
  void eachArrowRunsFromTheServiceToItsServer(int width) {
    open("large/report.html", width, "light");

    for (Steps.Step step : SampleHandler.large().build().handler()) {
      List<WebElement> arrows = findAll("#step-" + step.number() + " .arrow");
      assertThat(arrows).hasSize(step.replies() ? 2 : 1);
      for (WebElement arrow : arrows) {
        Rectangle line = arrow.getRect();
        assertThat(line.getX()).isCloseTo(lifeline("service"), within(3));
        assertThat(line.getX() + line.getWidth()).isCloseTo(lifeline(step.server()), within(3));
      }
    }
    assertThat(findAll(".sequence")).hasSize(4);
    assertThat(findAll(".gap")).isEmpty();
    assertThat(find("#bounds").getText()).contains("12 steps, 76 cases", SampleHandler.BOUND);
  }

  @ParameterizedTest
  @ValueSource(ints = {1280, 375})
  void theKeyboardOpensAndClosesACaseWithoutScripts(int width) {
    browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      open("unsafe/report.html", width, "light");
      WebElement trials = find("#case-1-crash-after");
      assertThat(findAll(".grid .step a")).hasSize(17);
      assertThat(find("#cell-1-crash-after").getText()).contains("✗ lost");
      assertThat(trials.isDisplayed()).isFalse();

      find("#cell-1-crash-before").sendKeys(Keys.TAB);
      new Actions(browser).sendKeys(Keys.ENTER).perform();

      assertThat(trials.getText())
          .contains(
              "The request was held for 1-crash-after.",
              "Under a backlog",
              "delivered again to consumer-2",
              "./harrier run " + dir.resolve("unsafe/cases/1-crash-after.yaml") + " --seed 42");
      assertThat(trials.findElement(By.partialLinkText(".yaml")).getDomAttribute("href"))
          .isEqualTo("./cases/1-crash-after.yaml");

      new Actions(browser).sendKeys(Keys.TAB, Keys.ENTER).perform();

      assertThat(trials.isDisplayed()).isFalse();
      assertThat(browser.switchTo().activeElement()).isEqualTo(find("#cell-1-crash-after"));
    } finally {
      browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }
  }

  @Test
  void printShowsTheTrialsOfTheUnsafeCases() {
    open("unsafe/report.html", 720, "light");

    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));

    assertThat(findAll(".case"))
        .filteredOn(WebElement::isDisplayed)
        .map(row -> row.getDomAttribute("id"))
        .containsExactly("case-1-crash-after", "case-2-crash-before");
  }

  /** How far from the page's left edge a lifeline runs. */
  private static int lifeline(String name) {
    Rectangle head =
        browser.findElement(By.xpath("//*[@class='lifelines']//b[.='" + name + "']")).getRect();
    return head.getX() + head.getWidth() / 2;
  }

  private static List<WebElement> findAll(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }

  private static void open(String page, int width, String scheme) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 720, "deviceScaleFactor", 1, "mobile", false));
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    browser.manage().logs().get(LogType.PERFORMANCE); // Reading empties it.
    browser.get(dir.resolve(page).toUri().toString());
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static void awaitDrawn(long charts) {
    await().untilAsserted(() -> assertThat(browser.executeScript(DRAWN_CHARTS)).isEqualTo(charts));
  }

  private static void awaitTimesUnderCursor(String time) {
    By times = By.cssSelector(".timeline .u-series:first-child .u-value");
    await()
        .untilAsserted(
            () ->
                assertThat(browser.findElements(times))
                    .map(WebElement::getText)
                    .containsExactly(time, time, time));
  }

  private static List<String> requests() throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<String> urls = new ArrayList<>();
    for (LogEntry entry : browser.manage().logs().get(LogType.PERFORMANCE)) {
      JsonNode event = json.readTree(entry.getMessage()).path("message");
      if (event.path("method").asText().equals("Network.requestWillBeSent")) {
        urls.add(event.at("/params/request/url").asText());
      }
    }
    return urls;
  }
}
