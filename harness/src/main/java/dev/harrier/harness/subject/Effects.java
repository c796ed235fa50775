package dev.harrier.harness.subject;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.stack.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Every place where a subject's effects show. */
public record Effects(List<EffectEntry> entries) {
  public boolean readsLogs() {
    return first().readsLogs();
  }

  public List<String> placeholders() {
    return first().placeholders();
  }

  public List<Store> stores() {
    return first().stores();
  }

  public Optional<EffectSpec.OutputQueue> outputQueue() {
    return first().outputQueue();
  }

  public Optional<Duration> lag() {
    return Optional.ofNullable(entries.get(0).lag());
  }

  EffectSource open(EffectSpec.Context context) throws IOException {
    return first().open(context);
  }

  public EffectSpec first() {
    return entries.get(0).source();
  }
}
