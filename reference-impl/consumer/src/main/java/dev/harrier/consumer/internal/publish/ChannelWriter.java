package dev.harrier.consumer.internal.publish;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Writes a publisher's pending messages to a channel, which it opens when there is work and none.
 * Only its own thread touches the socket, so a full socket holds up no caller and no deadline.
 */
final class ChannelWriter {
  private final Connector connector;
  private final String exchange;
  private final PendingPublishes pending;
  private final Executor thread = Threads.serial("publish");
  private final AtomicBoolean scheduled = new AtomicBoolean();
  private volatile @Nullable OpenChannel current;

  private record OpenChannel(AmqpConnection link, Channel channel, long epoch) {}

  ChannelWriter(Connector connector, String exchange, PendingPublishes pending) {
    this.connector = connector;
    this.exchange = exchange;
    this.pending = pending;
  }

  void wake() {
    if (scheduled.compareAndSet(false, true)) {
      thread.execute(this::writePending);
    }
  }

  /** Called by the timer. Never blocks. */
  void tick() {
    OpenChannel present = current;
    if (present != null && present.link().blockedBy().isPresent()) {
      pending.restartWaitForConfirms(); // A blocked broker sends no confirms.
    }
    if (pending.hasWorkDue()
        || pending.isConfirmOverdue()
        || (present != null && isUnwanted(present))) {
      wake();
    }
  }

  private void writePending() {
    scheduled.set(false);
    closeChannelIfUnusable();
    if (!pending.hasWorkDue()) {
      return;
    }
    OpenChannel present = current != null ? current : open();
    if (present == null
        || present.link().isSuperseded()
        || present.link().blockedBy().isPresent()) {
      return;
    }
    try {
      present.link().writeTogether(() -> write(present));
    } catch (IOException | ShutdownSignalException e) {
      pending.channelLost(present.epoch(), AmqpErrors.describe(e), AmqpErrors.isRefusal(e));
    } catch (RuntimeException unencodable) {
      // The client has counted a message that it never sent, so the channel's numbering is spoilt.
      pending.channelLost(present.epoch(), unencodable.toString(), true);
    }
  }

  private void write(OpenChannel to) throws IOException {
    for (PendingPublish publish : pending.take(to.epoch())) {
      Outgoing message = publish.message;
      to.channel()
          .basicPublish(
              exchange,
              publish.destination.routingKey(),
              true,
              message.properties(),
              message.body());
    }
  }

  private void closeChannelIfUnusable() {
    OpenChannel present = current;
    if (present == null) {
      return;
    }
    if (pending.isConfirmOverdue() && present.link().blockedBy().isEmpty()) {
      pending.channelLost(present.epoch(), "its confirm did not come in time", false);
    } else if (isUnwanted(present)) {
      pending.channelLost(present.epoch(), "its channel was given up", false);
    }
    if (present.epoch() != pending.epoch()) {
      current = null;
      Threads.start("close", () -> AmqpConnection.close(present.channel()));
    }
  }

  private boolean isUnwanted(OpenChannel present) {
    return !pending.hasInFlight()
        && (present.link().isSuperseded() || (present.link().isCrowded() && !pending.hasWorkDue()));
  }

  private @Nullable OpenChannel open() {
    AmqpConnection link = connector.link();
    if (link == null || link.blockedBy().isPresent()) {
      return null;
    }
    long epoch = pending.epoch();
    try {
      Channel channel = link.openChannel();
      current = new OpenChannel(link, channel, epoch);
      if (!exchange.isEmpty()) {
        channel.exchangeDeclarePassive(exchange);
      }
      channel.confirmSelect();
      listen(channel, epoch);
      return current;
    } catch (IOException | RuntimeException e) {
      pending.channelLost(epoch, AmqpErrors.describe(e), false);
      if (AmqpErrors.isNotFound(e) || AmqpErrors.isRefusal(e)) {
        pending.failWaiting(AmqpErrors.describe(e));
      } else {
        pending.pause();
      }
      return null;
    }
  }

  private void listen(Channel channel, long epoch) {
    channel.addReturnListener(
        back ->
            pending.returned(
                epoch,
                back.getProperties().getMessageId(),
                back.getBody(),
                back.getReplyText()
                    + ": no queue takes "
                    + new Destination(exchange, back.getRoutingKey())));
    channel.addConfirmListener(
        (sequence, multiple) -> {
          pending.acked(epoch, sequence, multiple);
          if (pending.hasWorkDue()) {
            wake();
          }
        },
        (sequence, multiple) -> pending.nacked(epoch, sequence, multiple));
    channel.addShutdownListener(
        cause -> {
          pending.channelLost(epoch, AmqpErrors.describe(cause), AmqpErrors.isRefusal(cause));
          if (pending.hasWorkDue()) {
            wake();
          }
        });
  }
}
