package dev.harrier.consumer.internal.outbox;

import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.internal.publish.Publishers;
import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** Collects an outbox's description. */
public final class DefaultOutboxBuilder implements Outbox.Builder {
  private final DataSource source;
  private final Publishers publishers;
  private final Consumer<RunningOutbox> starter;
  private String name;
  private Duration pollEvery = Duration.ofMillis(100);
  private Duration timeout = Duration.ofSeconds(10);
  private Duration drainDeadline = Duration.ofSeconds(10);
  private boolean relays = true;

  /** {@code starter} is the broker's part: it starts the outbox, and closes it in the end. */
  public DefaultOutboxBuilder(
      String name, DataSource source, Publishers publishers, Consumer<RunningOutbox> starter) {
    this.name = name;
    this.source = source;
    this.publishers = publishers;
    this.starter = starter;
  }

  @Override
  public Outbox.Builder name(String outboxName) {
    name = outboxName;
    return this;
  }

  @Override
  public Outbox.Builder pollEvery(Duration interval) {
    pollEvery = Require.positive("the poll interval", interval);
    return this;
  }

  @Override
  public Outbox.Builder timeout(Duration limit) {
    timeout = Require.positive("the timeout", limit);
    return this;
  }

  @Override
  public Outbox.Builder drainDeadline(Duration limit) {
    drainDeadline = Require.positive("the drain deadline", limit);
    return this;
  }

  @Override
  public Outbox.Builder withoutRelay() {
    relays = false;
    return this;
  }

  @Override
  public Outbox start() {
    // The name is written into SQL as it is, and ends at the slash in a stored order key.
    Require.that(
        name.matches("[\\w.-]{1,40}"), "an outbox's name is 1 to 40 letters, digits or . _ -");
    RunningOutbox outbox =
        new RunningOutbox(
            new OutboxConfig(name, pollEvery, timeout, drainDeadline, relays), source, publishers);
    outbox.awaitTables();
    starter.accept(outbox);
    return outbox;
  }
}
