package dev.harrier.harness.fault.queue;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.topology.Brokers;
import java.time.Duration;
import java.util.Optional;

/** Makes the output queue full, so that the broker nacks what is published to it. */
record FillOutput(Duration lasts) implements OutputFault {
  /** Given a limit and an overflow rule at once, a classic queue first drops what is over it. */
  @Override
  public void prepare(Brokers brokers, EffectSpec.OutputQueue output) {
    brokers.topology().refuseBeyond(output.queue(), Integer.MAX_VALUE);
  }

  @Override
  public Optional<Runnable> block(Brokers brokers, EffectSpec.OutputQueue output) {
    String overflow =
        brokers
            .stack()
            .management()
            .get("queues/{}/{}", brokers.sandbox().vhost(), output.queue())
            .at("/arguments/x-overflow")
            .asText("reject-publish");
    if (overflow.equals("drop-head")) {
      return Optional.empty(); // An argument wins over a policy.
    }
    brokers.topology().refuseBeyond(output.queue(), 1);
    // A quorum queue whose limit is only removed never tells its publishers to go on.
    return Optional.of(() -> prepare(brokers, output));
  }
}
