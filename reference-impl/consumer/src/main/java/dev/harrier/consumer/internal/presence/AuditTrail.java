package dev.harrier.consumer.internal.presence;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** Passes one consumer's events, in order, to the log, to Redis and to listeners. Never blocks. */
public final class AuditTrail {
  private static final Logger LOG = LoggerFactory.getLogger("dev.harrier.consumer.audit");

  private final @Nullable Announcer announcer;
  private final List<Consumer<AuditEvent>> listeners;
  private final Executor thread = Threads.serial("listeners");

  public AuditTrail(@Nullable Announcer announcer, List<Consumer<AuditEvent>> listeners) {
    this.announcer = announcer;
    this.listeners = List.copyOf(listeners);
  }

  public void record(AuditEvent event) {
    LoggingEventBuilder line = LOG.atInfo();
    for (Map.Entry<String, String> field : Fields.of(event).entrySet()) {
      line = line.addKeyValue(field.getKey(), field.getValue());
    }
    line.log("Consumer {} is {}", event.identity().instance(), event.to());
    if (announcer != null) {
      announcer.announce(event);
    }
    for (Consumer<AuditEvent> listener : listeners) {

      thread.execute(() -> tell(listener, event));
    }
  }

  /** Waits until listeners have heard everything, for a second at most. */
  public void flush() {
    CompletableFuture<Void> lastInLine = CompletableFuture.runAsync(() -> {}, thread);
    Deadline.after(Duration.ofSeconds(1)).await(lastInLine::isDone);
  }

  private void tell(Consumer<AuditEvent> listener, AuditEvent event) {
    try {
      listener.accept(event);
    } catch (RuntimeException e) {
      LOG.error("A listener of consumer {} failed", event.identity().instance(), e);
    }
  }
}
