package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

/** A rig's console, in a real browser. */
final class ConsolePage implements AutoCloseable {
  final ChromeDriver browser = Browser.start();
  private final String url;

  ConsolePage(Rig rig) {
    url = Rig.urlIn(rig.spawn("console --listen 0"));
    browser.get(url);
  }

  void signIn() {
    browser.get(url + "/#token=" + Rig.TOKEN);
    find("#fleet");
  }

  /** Waits until the element is displayed. */
  WebElement find(String selector) {
    eventually(() -> assertThat(displays(selector)).as(selector).isTrue());
    return browser.findElement(By.cssSelector(selector));
  }

  boolean displays(String selector) {
    return (Boolean)
        browser.executeScript(
            "return document.querySelector(arguments[0])?.checkVisibility() ?? false", selector);
  }

  /** Whether the element is displayed inside the window, as it is scrolled now. */
  boolean hasInView(String selector) {
    return (Boolean)
        browser.executeScript(
            "const box = document.querySelector(arguments[0]).getBoundingClientRect();"
                + " return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight",
            selector);
  }

  /** Scrolls the element clear of the notices at the top first. */
  void click(String selector) {
    WebElement element = find(selector);
    browser.executeScript("arguments[0].scrollIntoView({block: 'end'})", element);
    element.click();
  }

  /** Picks the command in the open dialog. */
  void choose(String action) {
    find("#action").findElement(By.cssSelector("[value=" + action + "]")).click();
  }

  String text(String selector) {
    return (String)
        browser.executeScript(
            "return document.querySelector(arguments[0])?.innerText ?? ''", selector);
  }

  void shows(String selector, String... texts) {
    eventually(() -> assertThat(text(selector)).contains(texts));
  }

  /** Fills in the open dialog, and sends its command. */
  void send(String reason) {
    for (Map.Entry<String, String> field :
        Map.of("#operator", "ops", "#reason", reason).entrySet()) {
      find(field.getKey()).clear();
      find(field.getKey()).sendKeys(field.getValue());
    }
    click("#send");
  }

  void resize(int width, int height) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Leaves pictures in target/screenshots, and checks that nothing sticks out sideways. */
  void photograph(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "screenshots"));
    for (int width : List.of(390, 1200)) {
      for (String scheme : List.of("light", "dark")) {
        resize(width, 900);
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

  @Override
  public void close() {
    browser.quit();
  }
}
