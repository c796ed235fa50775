package dev.harrier.harness.fault.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Brokers;
import java.time.Duration;
import java.util.Optional;

/** Removes the output queue's bindings, so that what is published for it is unroutable. */
record UnbindOutput(Duration lasts) implements OutputFault {
  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.effects().outputQueue().filter(output -> output.exchange() == null).isPresent()
        ? Optional.of("The subject's output queue is not behind an exchange.")
        : OutputFault.super.missingFrom(subject);
  }

  @Override
  public Optional<Runnable> block(Brokers brokers, EffectSpec.OutputQueue output) {
    Runnable restore = brokers.rememberTopology();
    Management api = brokers.stack().management();
    String vhost = brokers.sandbox().vhost();
    for (JsonNode binding : api.get("queues/{}/{}/bindings", vhost, output.queue())) {
      String exchange = binding.path("source").asText();
      if (!exchange.isEmpty()) {
        String key = binding.path("properties_key").asText();
        api.delete("bindings/{}/e/{}/q/{}/{}", vhost, exchange, output.queue(), key);
      }
    }
    return Optional.of(restore);
  }
}
