package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

class ConsoleIT extends OnARig {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @Test
  void anOperatorSteersTheFleetFromThePage() throws IOException {
    QueueConsumer a = rig.start("orders-7d9f-a", "2.3.0");
    rig.start("orders-7d9f-b", "2.3.0");
    QueueConsumer fresh = rig.start("orders-5c41-c", "2.3.1");
    rig.load();
    try (ConsolePage page = new ConsolePage(rig)) {
      page.find("#token").sendKeys("not-the-token\n");
      page.shows("#problem", "The token is missing or wrong.");
      page.signIn();
      page.shows(".totals", "3 of 3");
      assertThat(page.browser.getCurrentUrl()).doesNotContain(Rig.TOKEN);

      page.click("[data-instance='orders-7d9f-a'] button");
      page.choose("degrade");
      page.send("slow disk");
      page.shows("[data-instance='orders-7d9f-a']", "degraded");
      assertThat(a.state()).isEqualTo(State.DEGRADED);

      page.click("[data-version='2.3.1'] [data-ask=canary]");
      page.send("trial");
      page.shows("#result", "allows 33.3% (1 of 3). Measured");
      page.shows(".versions", "2.3.1 (canary)");
      page.photograph("fleet");
      rig.ok("canary 2.3.0 90% --measure 0s --reason less");
      page.click("[data-ask=rollback]");
      page.shows("#effect", "back to 2.3.0. Goes offline: 2.3.1 (1 consuming).");
      page.photograph("rollback");
      page.send("regret");
      page.shows("#result", "rollback, group orders", "asked 0%");
      assertThat(fresh.state()).isEqualTo(State.OFFLINE);
      showsNoCanary(page);

      rig.ok("canary 2.3.1 30% --measure 0s --reason again");
      page.find("[data-ask=rollback]");
      rig.ok("canary 2.3.1 100% --force --measure 0s --reason release");
      showsNoCanary(page);
    }
  }

  private static void showsNoCanary(ConsolePage page) {
    page.shows(".versions", "offline until it is named");
    eventually(() -> assertThat(page.text(".versions")).doesNotContain("(canary)"));
    assertThat(page.displays("[data-ask=rollback]")).isFalse();
  }

  @Test
  void aLateAnswerNamesItsCommandAndForceIsNeverHidden() throws IOException {
    rig.start("a", "1");
    rig.start("b", "2");
    try (ConsolePage page = new ConsolePage(rig)) {
      page.signIn();
      // Holds commands back in the page, so that the answer is sure to come after the next dialog.
      page.browser.executeScript(
          """
          const real = fetch;
          const gate = new Promise((open) => { window.openGate = open; });
          window.fetch = async (path, options) => {
            await (path === "api/command" ? gate : null);
            return real(path, options);
          };""");
      page.click("[data-instance=a] button");
      page.choose("degrade");
      page.send(MARKUP);
      page.find("#progress");
      page.click("#cancel");
      page.shows("#result", "degrade, a in orders: In progress");
      page.click("header [data-ask=steer]");
      page.browser.executeScript("openGate()");
      page.shows("#result", "degrade, a in orders: 1 of 1 acknowledged");
      assertThat(page.displays("#question")).isTrue();
      page.shows("#audit", MARKUP);
      assertThat(page.browser.findElements(By.tagName("img"))).isEmpty();

      page.choose("offline");
      page.send("upgrade");
      page.shows("#refusal", "with no consumer");
      page.click("#force");
      page.send(" ");
      page.shows("#refusal", "needs a reason");
      assertThat(page.find("#force").isSelected()).isTrue();
      page.photograph("refusal");
      page.send("upgrade");
      page.shows(".totals", "0 of 2");
    }
  }

  @Test
  void theTrailHasPagesAndAFilter() {
    rig.start("1", 14);
    rig.ok("degrade --group orders --reason the-first");
    for (String command : List.of("online", "degrade", "online", "degrade")) {
      rig.ok(command + " --group orders --reason later");
    }
    try (ConsolePage page = new ConsolePage(rig)) {
      page.signIn();
      page.shows("#audit", "later");
      for (int turns = 0; turns < 2; turns++) {
        assertThat(page.text("#audit")).doesNotContain("the-first");
        eventually(() -> assertThat(page.find("#older").isEnabled()).isTrue());
        page.click("#older");
        eventually(() -> assertThat(page.find("#newer").isEnabled()).isTrue());
      }
      page.shows("#audit", "the-first");

      page.click("#commands-only");
      eventually(() -> assertThat(page.text("#audit").lines()).hasSize(5));
      page.find("#filter").sendKeys("THE-FIRST");
      eventually(
          () ->
              assertThat(page.text("#audit").lines())
                  .singleElement()
                  .asString()
                  .contains("degrade", "the-first"));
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
