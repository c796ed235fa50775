package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.Named;
import io.netty.util.concurrent.ImmediateEventExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * An output queue. It is left alone until the first read, because an early reader would rescue
 * messages that a broker restart should have lost. From then on one subscription takes everything:
 * a second could be given messages again, which would look like duplicates.
 */
final class QueueEffects implements EffectSource {
  /**
   * One message in a queue for each effect. The id is its {@code message_id}, unless a header or a
   * part of the body is named.
   *
   * @param exchange an exchange to which the harness binds the queue, with {@code routingKey}
   */
  @Named("queue")
  record Spec(
      String queue,
      @Nullable String exchange,
      @Nullable String routingKey,
      @Nullable String header,
      @Inline IdLocation id)
      implements EffectSpec {
    Spec {
      if ((exchange == null) != (routingKey == null)) {
        throw new IllegalArgumentException("give both exchange and routing-key, or neither.");
      }
    }

    @Override
    public EffectSource open(Context context) throws IOException {
      return new QueueEffects(
          this, context.sandbox().connectionFactory(), context.scratch(), context.fields());
    }

    @Override
    public Optional<String> hidesValue(String field) {
      return idIsInBody() ? id.hidesValue(field) : Optional.empty();
    }

    private boolean idIsInBody() {
      return header == null && !id.isWholeText();
    }

    @Override
    public Optional<OutputQueue> outputQueue() {
      return Optional.of(new OutputQueue(queue, exchange, routingKey));
    }
  }

  private static final int TIMEOUT_MILLIS = 10_000;

  private final Spec spec;
  private final ConnectionFactory factory;
  private final IdExtractor extractor;
  private final Spool spool;
  private final String markerType = "harrier-marker-" + UUID.randomUUID();
  private final Semaphore markers = new Semaphore(0);
  private @Nullable Channel current;
  private boolean subscribed;
  private long ready;

  QueueEffects(Spec spec, ConnectionFactory factory, Path scratch, List<String> fields)
      throws IOException {
    this.spec = spec;
    this.factory = factory;
    this.extractor = new IdExtractor(spec.id(), fields);
    this.spool = new Spool(scratch);
    factory.setChannelRpcTimeout(TIMEOUT_MILLIS);
    // The client would otherwise hold up to 1,000 bodies between its reader and the consumer.
    factory.setSharedExecutor(ImmediateEventExecutor.INSTANCE);
  }

  @Override
  public long progress() {
    try {
      ready = subscribed ? 0 : channel().messageCount(spec.queue());
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      disconnect();
    }
    return ready + spool.count();
  }

  @Override
  public boolean showsEffectsAtOnce() {
    return false;
  }

  /** One subscription takes the messages in the order in which they entered the queue. */
  @Override
  public Optional<String> hidesOrder() {
    return Optional.empty();
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    try {
      catchUp();
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      UnreadableEffects failure =
          new UnreadableEffects(
              "the queue " + spec.queue(),
              e.getCause() instanceof ShutdownSignalException reason ? reason : e);
      if (subscribed) {
        spool.fail(failure);
      }
      throw failure;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      spool.fail(new UnreadableEffects("the queue " + spec.queue(), e));
    }
    spool.read(sink);
  }

  /**
   * Reads the queue up to a marker that is published to its back. The queue's count cannot tell
   * when all has arrived, since it leaves out messages in transit.
   */
  private void catchUp() throws IOException, TimeoutException, InterruptedException {
    if (!subscribed) {
      disconnect();
      channel().basicConsume(spec.queue(), true, (tag, delivery) -> take(delivery), tag -> {});
      subscribed = true;
    }
    channel()
        .basicPublish(
            "",
            spec.queue(),
            new AMQP.BasicProperties.Builder().type(markerType).build(),
            new byte[0]);
    for (long seen = spool.count();
        !markers.tryAcquire(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
        seen = spool.count()) {
      if (seen == spool.count()) {
        throw new TimeoutException("it stopped delivering after " + seen + " messages");
      }
    }
  }

  private void take(Delivery delivery) {
    if (markerType.equals(delivery.getProperties().getType())) {
      markers.release();
    } else {
      keep(delivery, "message " + (spool.count() + 1) + " of " + spec.queue());
    }
  }

  private void keep(Delivery delivery, String where) {
    AMQP.BasicProperties properties = delivery.getProperties();
    try {
      if (spec.idIsInBody()) {
        String body = new String(delivery.getBody(), UTF_8);
        spool.add(extractor.idIn(body, where), where, extractor.valuesIn(body, where));
        return;
      }
      Object id =
          spec.header() == null
              ? properties.getMessageId()
              : Objects.<Map<String, Object>>requireNonNullElse(properties.getHeaders(), Map.of())
                  .get(spec.header());
      String place =
          (spec.header() == null ? "the message_id" : "header " + spec.header()) + " of " + where;
      spool.add(
          extractor.idIn(id == null ? null : id.toString(), place),
          where,
          extractor.fields().isEmpty()
              ? Map.of()
              : extractor.jsonValuesIn(new String(delivery.getBody(), UTF_8)));
    } catch (UnreadableEffects e) {
      spool.fail(e);
    }
  }

  private Channel channel() throws IOException, TimeoutException {
    if (current == null) {
      Connection connection = factory.newConnection("harrier-effects");
      try {
        current = connection.createChannel();
      } catch (IOException e) {
        connection.abort(TIMEOUT_MILLIS);
        throw e;
      }
    }
    return current;
  }

  private void disconnect() {
    if (current != null) {
      current.getConnection().abort(TIMEOUT_MILLIS);
      current = null;
    }
  }

  @Override
  public void close() {
    disconnect();
    spool.close();
  }
}
