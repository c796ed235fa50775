package dev.harrier.consumer.internal.broker;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.ParkedMessages;
import dev.harrier.consumer.Publisher;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.lifecycle.ConsumerConfig;
import dev.harrier.consumer.internal.lifecycle.RunningConsumer;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.outbox.DefaultOutboxBuilder;
import dev.harrier.consumer.internal.outbox.RunningOutbox;
import dev.harrier.consumer.internal.presence.Announcer;
import dev.harrier.consumer.internal.presence.AuditTrail;
import dev.harrier.consumer.internal.publish.Publishers;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.retry.ParkingQueue;
import dev.harrier.consumer.internal.settings.SettingsChain;
import dev.harrier.consumer.internal.steering.Steering;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Require;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.topology.Retirement;
import dev.harrier.consumer.internal.topology.Topology;
import dev.harrier.consumer.internal.work.Committers;
import dev.harrier.consumer.internal.work.HandlerConfig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Owns one broker's connections, timers and consumers, and closes them in order. */
final class RunningBroker implements Broker {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration CONNECT_WAIT = Duration.ofSeconds(30);

  /** A message can take several times its size while it is read, handled and copied. */
  private static final long MEMORY_FOR_MESSAGES = Runtime.getRuntime().maxMemory() / 8;

  private final String name;
  private final String version;
  private final SettingsChain settings;
  private final @Nullable Redis redis;
  private final @Nullable Announcer announcer;
  private final @Nullable Steering steering;

  // During a resource alarm the broker stops reading a connection that publishes. Consumers have a
  // separate connection, so that their acks still get through.
  private final Connector consuming;
  private final Connector publishing;

  private final Publishers publishers;
  private final Committers committers = new Committers();
  private final List<RunningConsumer> consumers = new CopyOnWriteArrayList<>();
  private final List<RunningOutbox> outboxes = new CopyOnWriteArrayList<>();

  /** Two threads, so that a slow settings source cannot hold up the checks. */
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(2, Threads.named("timer"));

  private final Object closing = new Object();
  private boolean closed;

  RunningBroker(
      String name,
      String version,
      SettingsChain settings,
      Duration reloadEvery,
      @Nullable Redis redis) {
    this.name = name;
    this.version = version;
    this.settings = settings;
    this.redis = redis;
    announcer = redis == null ? null : new Announcer(redis);
    steering = redis == null || announcer == null ? null : new Steering(redis, announcer::refresh);
    consuming = new Connector(name + "/consume", settings::current);
    // Publishers follow consumers, so that the two never end up on different brokers or vhosts.
    publishing =
        new Connector(
            name + "/publish",
            () -> consuming.accepted().orElseGet(settings::current).forPublishing());
    publishing.follow(consuming);
    publishers = new Publishers(publishing);
    Threads.repeat(timer, TICK, this::watch);
    Threads.repeat(timer, reloadEvery, settings::reload);
  }

  private void watch() {
    consuming.watch();
    publishing.watch();
    publishers.tick();
    consumers.removeIf(RunningConsumer::hasEnded);
    consumers.forEach(RunningConsumer::watchHandlers);
    if (redis != null) {
      redis.watch();
    }
  }

  String version() {
    return version;
  }

  synchronized QueueConsumer start(
      ConsumerConfig config,
      Function<@Nullable Redis, HandlerConfig<?>> handling,
      List<Consumer<AuditEvent>> listeners) {
    requireOpen();
    RunningConsumer consumer =
        new RunningConsumer(
            config,
            handling.apply(redis),
            consuming,
            publishers,
            committers,
            () -> MEMORY_FOR_MESSAGES / Math.max(1, consumers.size()),
            new AuditTrail(announcer, listeners));
    consumers.add(consumer);
    consumer.start(steering == null ? new CountDownLatch(0) : steering.add(consumer));
    if (announcer != null) {
      announcer.add(consumer);
    }
    return consumer;
  }

  private synchronized void startOutbox(RunningOutbox outbox) {
    requireOpen();
    outbox.start();
    outboxes.removeIf(earlier -> !earlier.isLive());
    outboxes.add(outbox);
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("broker " + name + " is closed");
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ConsumerBuilder consumer(String queue) {
    return new DefaultConsumerBuilder(this, queue, null);
  }

  @Override
  public ConsumerBuilder consumer(QueueSpec queue) {
    return new DefaultConsumerBuilder(this, queue.name(), queue);
  }

  @Override
  public List<QueueConsumer> consumers() {
    return consumers.stream()
        .filter(c -> c.state() != State.STOPPED)
        .map(QueueConsumer.class::cast)
        .toList();
  }

  @Override
  public Publisher publisher(Destination destination, Confirms confirms) {
    return publishers.get(destination, confirms);
  }

  @Override
  public Outbox.Builder outboxBuilder(DataSource dataSource) {
    return new DefaultOutboxBuilder(name, dataSource, publishers, this::startOutbox);
  }

  @Override
  public List<Outbox> outboxes() {
    return outboxes.stream().filter(Outbox::isLive).map(Outbox.class::cast).toList();
  }

  @Override
  public void declare(QueueSpec queue) {
    Topology.declareWithDeadLetters(link(), queue);
  }

  @Override
  public CompletableFuture<List<String>> retire(Duration quietFor, String... queues) {
    List<String> names =
        Stream.of(queues).map(queue -> Require.text("a queue's name", queue)).distinct().toList();
    Retirement retirement =
        new Retirement(new Connector(name + "/retire", settings::current), timer::isShutdown);
    return CompletableFuture.supplyAsync(
        () -> retirement.run(names, quietFor), Threads.serial("retire"));
  }

  @Override
  public ParkedMessages parked(String queue) {
    return new ParkingQueue(Require.queueName(queue), this::link, publishers);
  }

  private AmqpConnection link() {
    return consuming.await(CONNECT_WAIT);
  }

  @Override
  public Broker drainOnShutdown() {
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> close("the JVM is shutting down"), "harrier-shutdown"));
    return this;
  }

  @Override
  public void close() {
    close("the broker was closed");
  }

  /** A second caller waits for the first, so that a shutdown hook never lets the JVM go early. */
  private void close(String reason) {
    synchronized (closing) {
      synchronized (this) {
        if (closed) {
          return;
        }
        closed = true;
      }
      // The interrupt is cleared until the end, or each wait below would return at once.
      boolean interrupted = Thread.interrupted();
      Deadline publishesBy = Deadline.after(Confirms.async().deadline());
      consumers.forEach(consumer -> consumer.stop("application", reason));
      consumers.forEach(RunningConsumer::close);
      // Only now, since a draining handler may still send.
      outboxes.forEach(RunningOutbox::stop);
      outboxes.forEach(RunningOutbox::close);
      if (steering != null) {
        steering.close();
      }
      consuming.close();
      publishers.close(publishesBy);
      publishing.close();
      if (announcer != null) {
        announcer.close();
      }
      if (redis != null) {
        redis.close();
      }
      timer.shutdownNow();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
