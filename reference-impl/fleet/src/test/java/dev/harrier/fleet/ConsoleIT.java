package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.reports.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

class ConsoleIT extends OnARig {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  private ChromeDriver browser;

  @AfterEach
  void quit() {
    if (browser != null) {
      browser.quit();
    }
  }

  private WebElement find(String selector) {
    eventually(
        () ->
            assertThat(browser.findElements(By.cssSelector(selector)))
                .anyMatch(WebElement::isDisplayed));
    return browser.findElement(By.cssSelector(selector));
  }

  private void shows(String selector, String text) {
    eventually(
        () ->
            assertThat(
                    (String)
                        browser.executeScript(
                            "return document.querySelector(arguments[0])?.innerText", selector))
                .contains(text));
  }

  private void send(String reason) {
    find("#reason").sendKeys(reason);
    find("#send").click();
  }

  @Test
  void anOperatorSteersTheFleetFromThePage() throws IOException {
    browser = Browser.start();
    QueueConsumer a = rig.start("orders-7d9f-a", "2.3.0");
    rig.start("orders-7d9f-b", "2.3.0");
    QueueConsumer fresh = rig.start("orders-5c41-c", "2.3.1");
    rig.load();
    browser.get(Rig.urlIn(rig.spawn("console --listen 0")));

    find("#token").sendKeys("not-the-token\n");
    shows("#problem", "The token is missing or wrong.");
    browser.get(browser.getCurrentUrl() + "#token=" + Rig.TOKEN);
    shows(".totals", "3 of 3");
    assertThat(browser.getCurrentUrl()).doesNotContain(Rig.TOKEN);

    find("[data-instance='orders-7d9f-a'] button").click();
    find("option[value=degrade]").click();
    find("#operator").sendKeys("ops");
    send(MARKUP);
    shows("[data-instance='orders-7d9f-a']", "degraded");
    assertThat(a.state()).isEqualTo(State.DEGRADED);
    shows("#audit", MARKUP);
    assertThat(browser.findElements(By.tagName("img"))).isEmpty();

    find("[data-version='2.3.1'] [data-ask=canary]").click();
    send("trial");
    shows("#result", "allows 33.3% (1 of 3). Measured");
    photograph("fleet");
    find("[data-ask=rollback]").click();
    send("regret");
    shows("#result", "asked 0%");
    assertThat(fresh.state()).isEqualTo(State.OFFLINE);

    find("header [data-ask=steer]").click();
    find("option[value=offline]").click();
    send("upgrade");
    shows("#refusal", "with no consumer");
    photograph("refusal");
    find("#force").click();
    find("#send").click();
    shows(".totals", "0 of 3");
  }

  /** Leaves pictures in target/screenshots, and checks that nothing sticks out sideways. */
  private void photograph(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "screenshots"));
    for (int width : List.of(390, 1200)) {
      for (String scheme : List.of("light", "dark")) {
        browser.executeCdpCommand(
            "Emulation.setDeviceMetricsOverride",
            Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        browser.executeCdpCommand(
            "Emulation.setEmulatedMedia",
            Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        Files.write(
            folder.resolve(name + "-" + width + "-" + scheme + ".png"),
            browser.getScreenshotAs(OutputType.BYTES));
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
            .isLessThanOrEqualTo(width);
      }
    }
  }

  @Test
  void theServerListensOnLoopbackAndRefusesStrangersAndOtherSites() throws Exception {
    QueueConsumer a = rig.start("a", "1");
    String url = Rig.urlIn(rig.spawn("console --listen 0"));
    String api = url + "/api/command";
    String command =
        """
        {"action": "degrade", "instance": "a", "operator": "ops", "reason": "test"}""";

    assertThat(url).startsWith("http://127.0.0.1:");
    for (String path : List.of("/api/state", "/metrics")) {
      assertThat(Rig.request(url + path, null, "Authorization", "").statusCode()).isEqualTo(401);
    }
    assertThat(Rig.request(api, command, "Authorization", "Bearer wrong").statusCode())
        .isEqualTo(401);
    assertThat(Rig.request(api, command, "Origin", "http://other.example").statusCode())
        .isEqualTo(403);
    assertThat(Rig.request(api, command, "Sec-Fetch-Site", "same-site").statusCode())
        .isEqualTo(403);
    assertThat(Rig.request(api, null).statusCode()).isEqualTo(405);
    for (String bad :
        List.of(
            "{",
            "",
            command.replace("test", " "),
            command.replace("\"a\"", "7, \"group\": \"orders\""))) {
      assertThat(Rig.request(api, bad).statusCode()).as(bad).isEqualTo(400);
    }
    assertThat(a.state()).isEqualTo(State.ONLINE);
    assertThat(Rig.request(api, command, "Origin", url).statusCode()).isEqualTo(200);
    a.await(State.DEGRADED, Rig.PATIENCE);
  }
}
