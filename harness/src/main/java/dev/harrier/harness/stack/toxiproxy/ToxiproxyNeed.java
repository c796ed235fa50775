package dev.harrier.harness.stack.toxiproxy;

import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The setting {@code harrier.toxiproxy}. */
public enum ToxiproxyNeed {
  REQUIRED,
  AUTO,
  OFF;

  public static ToxiproxyNeed from(Settings settings) {
    String text = settings.get("harrier.toxiproxy").orElse("auto");
    for (ToxiproxyNeed need : values()) {
      if (need.name().equalsIgnoreCase(text)) {
        return need;
      }
    }
    throw new SetupException("harrier.toxiproxy is \"" + text + "\". Use required, auto or off.");
  }

  public <T> Optional<T> satisfy(Supplier<T> start, Consumer<String> progress) {
    try {
      return this == OFF ? Optional.empty() : Optional.of(start.get());
    } catch (SetupException e) {
      if (this == REQUIRED) {
        throw e;
      }
      progress.accept(
          "Going on without Toxiproxy, so the network cannot be slowed: " + e.getMessage());
      return Optional.empty();
    }
  }
}
