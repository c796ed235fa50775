package dev.harrier.scenarios.flawed;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Sets a timer to try each message again after a minute, and does not cancel it on success. */
public final class ForgetsTimer {
  private ForgetsTimer() {}

  @SuppressWarnings("FutureReturnValueIgnored") // That is the flaw.
  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ScheduledExecutorService timers = Executors.newSingleThreadScheduledExecutor();
    Supervisor.handle(
        (channel, delivery) -> {
          timers.schedule(() -> work.apply(delivery), 1, TimeUnit.MINUTES);
          work.applyOnce(delivery);
          Handler.ack(channel, delivery);
        });
  }
}
