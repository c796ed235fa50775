package dev.harrier.harness.fault;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.subject.EffectSpec;
import dev.harrier.harness.subject.Subject;
import java.time.Duration;
import java.util.Optional;

/** Removes the output queue's bindings, so that what is published for it is unroutable. */
record UnbindOutput(Duration lasts) implements OutputFault {
  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.effects() instanceof EffectSpec.Queue output && output.exchange() == null
        ? Optional.of("The subject's output queue is not behind an exchange.")
        : OutputFault.super.missingFrom(subject);
  }

  @Override
  public Optional<Runnable> block(Stage stage, EffectSpec.Queue output) {
    Runnable restore = stage.rememberTopology();
    Management api = stage.stack().management();
    String vhost = stage.sandbox().vhost();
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
