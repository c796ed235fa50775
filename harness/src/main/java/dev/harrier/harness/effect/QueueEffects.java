package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.subject.EffectSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * An output queue. It is left alone until the final read: a reader's own redeliveries would look
 * like duplicates, and an early one would rescue messages that a broker restart should have lost.
 */
final class QueueEffects implements EffectSource {
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final int PREFETCH = 100;

  private final EffectSpec.Queue spec;
  private final ConnectionFactory factory;
  private final Picker picker;
  private final Spool spool;
  private @Nullable Channel watcher;
  private long ready;

  QueueEffects(EffectSpec.Queue spec, ConnectionFactory factory, Path scratch) throws IOException {
    this.spec = spec;
    this.factory = factory;
    this.picker = new Picker(spec.id());
    this.spool = new Spool(scratch);
    factory.setChannelRpcTimeout(TIMEOUT_MILLIS);
  }

  @Override
  public long progress() {
    try {
      ready = channel().messageCount(spec.queue());
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      disconnect();
    }
    return ready;
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    disconnect();
    try {
      drain(channel());
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      throw new UnreadableEffects(
          "the queue " + spec.queue(),
          e.getCause() instanceof ShutdownSignalException reason ? reason : e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreadableEffects("the queue " + spec.queue(), e);
    } finally {
      disconnect();
    }
    spool.read(sink);
  }

  private void drain(Channel channel) throws IOException, TimeoutException, InterruptedException {
    long waiting = channel.messageCount(spec.queue());
    BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
    channel.basicQos(PREFETCH);
    channel.basicConsume(spec.queue(), false, (tag, delivery) -> arrived.add(delivery), tag -> {});
    for (long position = 1; position <= waiting; position++) {
      Delivery delivery = arrived.poll(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
      if (delivery == null) {
        throw new TimeoutException(
            "only " + (position - 1) + " of its " + waiting + " messages came");
      }
      keep(delivery, "message " + position + " of " + spec.queue());
      if (position % (PREFETCH / 2) == 0 || position == waiting) {
        channel.basicAck(delivery.getEnvelope().getDeliveryTag(), true);
      }
    }
    if (channel.messageCount(spec.queue()) > 0 || !arrived.isEmpty()) {
      throw new IOException("it grew while it was read");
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
    if (watcher == null) {
      Connection connection = factory.newConnection("harrier-effects");
      try {
        watcher = connection.createChannel();
      } catch (IOException e) {
        connection.abort(TIMEOUT_MILLIS);
        throw e;
      }
    }
    return watcher;
  }

  private void disconnect() {
    if (watcher != null) {
      watcher.getConnection().abort(TIMEOUT_MILLIS);
      watcher = null;
    }
  }

  @Override
  public void close() {
    disconnect();
    spool.close();
  }
}
