package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.subject.EffectSpec;
import io.netty.util.concurrent.ImmediateEventExecutor;
import java.io.IOException;
import java.nio.file.Path;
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
  private static final int TIMEOUT_MILLIS = 10_000;

  private final EffectSpec.Queue spec;
  private final ConnectionFactory factory;
  private final Picker picker;
  private final Spool spool;
  private final String markerType = "harrier-marker-" + UUID.randomUUID();
  private final Semaphore markers = new Semaphore(0);
  private @Nullable Channel current;
  private boolean subscribed;
  private long ready;

  QueueEffects(EffectSpec.Queue spec, ConnectionFactory factory, Path scratch) throws IOException {
    this.spec = spec;
    this.factory = factory;
    this.picker = new Picker(spec.id());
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

  /** A count leaves out what is on its way. A marker sent to the back of the queue does not. */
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
      if (spec.header() != null) {
        Object value =
            properties.getHeaders() == null ? null : properties.getHeaders().get(spec.header());
        spool.add(
            picker.idIn(
                value == null ? null : value.toString(),
                "header " + spec.header() + " of " + where),
            where);
      } else if (spec.id().isWholeText()) {
        spool.add(picker.idIn(properties.getMessageId(), "the message_id of " + where), where);
      } else {
        spool.add(picker.idIn(new String(delivery.getBody(), UTF_8), where), where);
      }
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
