package dev.harrier.consumer.internal.presence;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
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
  private final AtomicInteger undelivered = new AtomicInteger();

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
      undelivered.incrementAndGet();
      thread.execute(() -> tell(listener, event));
    }
  }

  /** Waits until listeners have heard everything, for a second at most. */
  public void flush() {
    Deadline.after(Duration.ofSeconds(1)).await(() -> undelivered.get() == 0);
  }

  private void tell(Consumer<AuditEvent> listener, AuditEvent event) {
    try {
      listener.accept(event);
    } catch (RuntimeException e) {
      LOG.error("A listener of consumer {} failed", event.identity().instance(), e);
    } finally {
      undelivered.decrementAndGet();
    }
  }
}
