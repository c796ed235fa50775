package dev.harrier.harness.stack.rabbitmq;

import dev.harrier.harness.stack.StackException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** Remembers every unasked alarm, since one may have cleared again by the time anyone asks. */
public final class AlarmWatch implements AutoCloseable {
  private final RabbitMq broker;
  private final Set<String> seen = ConcurrentHashMap.newKeySet();
  private final Thread thread = new Thread(this::watch, "harrier-alarm-watch");

  private AlarmWatch(RabbitMq broker) {
    this.broker = broker;
  }

  public static AlarmWatch start(RabbitMq broker) {
    AlarmWatch watch = new AlarmWatch(broker);
    watch.thread.setDaemon(true);
    watch.thread.start();
    return watch;
  }

  private void watch() {
    // The broker reconsiders its alarms at most once a second.
    Duration pause = Duration.ofMillis(500).plus(broker.countLag().dividedBy(6));
    while (!Thread.currentThread().isInterrupted()) {
      poll();
      LockSupport.parkNanos(pause.toNanos());
    }
  }

  private void poll() {
    try {
      seen.addAll(broker.unaskedAlarms());
    } catch (StackException down) {
      // A broker that is down has no alarms, and its death is reported elsewhere.
    }
  }

  public List<String> problems() {
    poll();
    return seen.stream()
        .sorted()
        .map(resource -> resource.equals("disk") ? "disk space" : resource)
        .map("RabbitMQ ran short of %s and raised an alarm, which blocks publishers"::formatted)
        .toList();
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
