package dev.harrier.benchmarks.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.gruelbox.transactionoutbox.Dialect;
import com.gruelbox.transactionoutbox.Instantiator;
import com.gruelbox.transactionoutbox.Persistor;
import com.gruelbox.transactionoutbox.Submitter;
import com.gruelbox.transactionoutbox.TransactionManager;
import com.gruelbox.transactionoutbox.TransactionOutbox;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.MessageProperties;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** Gruelbox's transaction-outbox, whose rows are calls of a method that publishes. */
final class GruelboxOutbox implements OutboxDrain.Filled {
  private static final int THREADS = 2 * ModulithOutbox.THREADS;
  private static final int BATCH = 1000;
  static final String SETTINGS =
      "flush() in batches of %d, %d threads with a channel each; each call waits for its confirm"
          .formatted(BATCH, THREADS);

  private final Connection amqp;
  private final Queue<Channel> idle = new ConcurrentLinkedQueue<>();
  private final String queue;
  private final TransactionOutbox relay;
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(2 * BATCH),
          new ThreadPoolExecutor.CallerRunsPolicy());

  /** The call that each row stands for. */
  public interface Sender {
    void send(String body) throws Exception;
  }

  private GruelboxOutbox(Site site, DataSource pool) throws Exception {
    amqp = site.connectionFactory().newConnection();
    queue = site.queue;
    Sender sender = this::publish;
    relay =
        builder(TransactionManager.fromDataSource(pool))
            .instantiator(Instantiator.using(type -> sender))
            .submitter(Submitter.withExecutor(threads))
            .attemptFrequency(Duration.ofMinutes(10))
            .flushBatchSize(BATCH)
            .build();
  }

  static GruelboxOutbox fill(Site site, DataSource pool, int rows) throws Exception {
    TransactionManager transactions = TransactionManager.fromDataSource(pool);
    // It submits no call, so that each stays in the table. By the real clock, each is overdue.
    TransactionOutbox writer =
        builder(transactions)
            .submitter((entry, local) -> {})
            .clockProvider(() -> Clock.offset(Clock.systemUTC(), Duration.ofHours(-1)))
            .build();
    transactions.inTransactionThrows(
        transaction -> {
          for (int id = 0; id < rows; id++) {
            writer.schedule(Sender.class).send(OutboxDrain.body(id));
          }
        });
    return new GruelboxOutbox(site, pool);
  }

  private static TransactionOutbox.TransactionOutboxBuilder builder(TransactionManager manager) {
    return TransactionOutbox.builder()
        .transactionManager(manager)
        .persistor(Persistor.forDialect(Dialect.POSTGRESQL_9));
  }

  private void publish(String body) throws Exception {
    Channel channel = idle.poll();
    if (channel == null) {
      channel = Objects.requireNonNull(amqp.createChannel());
      channel.confirmSelect();
    }
    channel.basicPublish("", queue, MessageProperties.PERSISTENT_BASIC, body.getBytes(UTF_8));
    channel.waitForConfirmsOrDie(Site.PATIENCE.toMillis());
    idle.add(channel);
  }

  @Override
  public void startRelay() {
    boolean more = true;
    while (more) {
      more = relay.flush();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    amqp.abort();
  }
}
