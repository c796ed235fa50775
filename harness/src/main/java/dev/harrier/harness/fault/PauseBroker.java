package dev.harrier.harness.fault;

import dev.harrier.harness.input.Durations;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.stack.ServerControl;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Freezes every broker node with SIGSTOP for a time. */
record PauseBroker(Duration lasts) implements BrokerFault {
  @Override
  public String target() {
    return "the broker";
  }

  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    if (!stage.awaitTraffic(attempt.aimWithin())) {
      return Mark.NOTHING_FLOWING;
    }
    List<ServerControl> nodes =
        IntStream.range(0, stage.sandbox().amqpNodes().size())
            .mapToObj(stage.broker()::node)
            .toList();
    try {
      nodes.forEach(ServerControl::pause);
      attempt.record(new Event.FaultLanded(attempt.number(), attempt.now()));
      Spell.sleep(lasts);
      attempt.expectAllToResume(attempt.now());
    } finally {
      nodes.forEach(ServerControl::resume);
    }
    return Mark.hit("paused under load for " + Durations.format(lasts));
  }
}
