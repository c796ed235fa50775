package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.stack.ServerControl;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Freezes every broker node with SIGSTOP for a time. */
record PauseBroker(Duration lasts) implements BrokerFault {

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    if (!injection.awaitTraffic()) {
      return FaultResult.NOTHING_FLOWING;
    }
    List<ServerControl> nodes =
        IntStream.range(0, injection.brokers().sandbox().amqpNodes().size())
            .mapToObj(injection.brokers().control(0)::node)
            .toList();
    try {
      nodes.forEach(ServerControl::pause);
      injection.landed(injection.now());
      TimedFault.sleep(lasts);
      injection.expectAllToResume(injection.now());
    } finally {
      nodes.forEach(ServerControl::resume);
    }
    return FaultResult.hit("paused under load for " + Durations.format(lasts));
  }
}
