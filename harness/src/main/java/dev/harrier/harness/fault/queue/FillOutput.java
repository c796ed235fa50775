package dev.harrier.harness.fault.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.topology.Brokers;
import java.time.Duration;
import java.util.Optional;

/** Makes the output queue full, so that the broker nacks what is published to it. */
record FillOutput(Duration lasts) implements OutputFault {
  /**
   * Sets the overflow rule ahead of the real limit. Given both at once, a classic queue first drops
   * the messages that are over the limit.
   */
  @Override
  public void prepare(Brokers brokers, EffectSpec.OutputQueue output) {
    brokers.topology().declarer().refuseBeyond(output.queue(), Integer.MAX_VALUE);
  }

  @Override
  public Optional<Runnable> block(Brokers brokers, EffectSpec.OutputQueue output) {
    String vhost = brokers.sandbox().vhost();
    JsonNode queue = brokers.stack().management().get("queues/{}/{}", vhost, output.queue());
    if (queue.at("/arguments/x-overflow").asText().equals("drop-head")) {
      return Optional.empty(); // An argument wins over a policy.
    }
    brokers.topology().declarer().refuseBeyond(output.queue(), 1);
    // The limit is raised, not removed: on removal a quorum queue never unblocks publishers.
    return Optional.of(() -> prepare(brokers, output));
  }
}
