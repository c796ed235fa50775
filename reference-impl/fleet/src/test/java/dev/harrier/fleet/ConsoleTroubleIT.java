package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.harness.stack.store.redis.RedisStore;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The console never hides trouble. One of these stops Redis. */
@Isolated
class ConsoleTroubleIT extends OnARig {
  private final Semaphore blocked = new Semaphore(0);

  @AfterEach
  void unblock() {
    blocked.release(1000);
  }

  @Test
  void aGroupWhoseHandlersAllWedgeIsRedAndCanBeSteered() throws Exception {
    QueueConsumer stuck =
        rig.describe("stuck", "1")
            .handlerTimeout(Duration.ofMillis(300))
            .drainDeadline(Duration.ofMillis(300))
            .start(Inbox.none(), message -> blocked.acquireUninterruptibly());
    rig.listed(stuck, State.ONLINE);
    rig.publish("m1");
    try (ConsolePage page = new ConsolePage(rig)) {
      page.signIn();
      eventually(() -> assertThat(rig.ok("status")).contains("wedged"));
      eventually(() -> assertThat(rig.presenceKeys()).isEmpty());

      page.shows("tr.troubled[data-instance=stuck]", "wedged", "stuck");
      page.shows("#trouble", "orders: No instance is consuming. 1 instance is wedged.");
      page.shows("#link.bad", "in trouble");
      page.photograph("wedged");
      page.click("[data-instance=stuck] button");
      page.choose("exit");
      page.send("stuck");
      page.click("#force");
      page.click("#send");
      stuck.await(State.STOPPED, Rig.PATIENCE);
      page.shows("#result", "exit (forced), stuck in orders", "1 of 1 acknowledged");
      page.find("#empty");
    }
  }

  @Test
  void theWarningOfAnOutageStaysInViewUntilPresenceIsWhole() throws Exception {
    rig.start("1", 8);
    Process lost = rig.startProcess("lost");
    try (ConsolePage page = new ConsolePage(rig)) {
      page.resize(1200, 400);
      page.signIn();
      page.click("[data-instance=v1-0] button");
      page.send("earlier");
      page.shows("#result .online", "online, v1-0 in orders", "done");
      page.browser.executeScript("scrollTo(0, document.body.scrollHeight)");
      assertThat(page.hasInView("h1")).isFalse();

      Rig.stack().store(RedisStore.ID).kill();
      try {
        lost.destroyForcibly().waitFor();
        page.shows("#problem", "The fleet cannot be seen", "Redis at");
        assertThat(page.hasInView("#problem")).isTrue();
        assertThat(page.displays("#result .online")).isFalse();
        assertThat(page.text("body") + rig.run("status").text())
            .doesNotContain("Exception", "java.", "redis.clients");
      } finally {
        Rig.stack().store(RedisStore.ID).start();
      }

      page.shows("#problem", "can be seen again", "Not listed again: lost.");
      page.find("#dismiss");
      assertThat(page.hasInView("#problem")).isTrue();
      assertThat(page.text("#link")).isEqualTo("incomplete");
      page.shows("tr.troubled[data-instance=lost]", "silent");
      page.browser.executeScript("scrollTo(0, 0)");
      page.photograph("outage");
      rig.start("lost", "1");
      page.shows("#link", "live");
      assertThat(page.displays("#warning")).isFalse();
    }
  }
}
