package dev.harrier.consumer.internal.publish;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.link.Failures;
import dev.harrier.consumer.internal.link.Link;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Writes an outbox's messages to a channel, which it opens when there is work and none. Only its
 * own thread touches the socket, so a full socket holds up no caller and no deadline.
 */
final class Sender {
  private final Connector connector;
  private final Destination destination;
  private final Outbox outbox;
  private final Executor thread = Threads.serial("publish");
  private final AtomicBoolean scheduled = new AtomicBoolean();
  private volatile @Nullable Lane lane;

  private record Lane(Link link, Channel channel, long epoch) {}

  Sender(Connector connector, Destination destination, Outbox outbox) {
    this.connector = connector;
    this.destination = destination;
    this.outbox = outbox;
  }

  void wake() {
    if (scheduled.compareAndSet(false, true)) {
      thread.execute(this::pump);
    }
  }

  /** Called by the timer. Never blocks. */
  void tick() {
    Lane present = lane;
    if (present != null && present.link().blockedBy().isPresent()) {
      outbox.restartWaitForConfirms(); // A blocked broker owes none yet.
    }
    if (outbox.hasWorkDue()
        || outbox.isConfirmOverdue()
        || (present != null && isUnwanted(present))) {
      wake();
    }
  }

  private void pump() {
    scheduled.set(false);
    dropLaneIfSpent();
    if (!outbox.hasWorkDue()) {
      return;
    }
    Lane present = lane != null ? lane : open();
    if (present == null
        || present.link().isSuperseded()
        || present.link().blockedBy().isPresent()) {
      return;
    }
    try {
      for (Publish publish : outbox.take(present.epoch())) {
        Outgoing message = publish.message;
        present
            .channel()
            .basicPublish(
                destination.exchange(),
                destination.routingKey(),
                true,
                message.properties(),
                message.body());
      }
    } catch (IOException | ShutdownSignalException e) {
      outbox.channelLost(present.epoch(), Failures.describe(e), Failures.isRefusal(e));
    } catch (RuntimeException unencodable) {
      // The client has counted a message that it never sent, so the channel's numbering is spoilt.
      outbox.channelLost(present.epoch(), unencodable.toString(), true);
    }
  }

  private void dropLaneIfSpent() {
    Lane present = lane;
    if (present == null) {
      return;
    }
    if (outbox.isConfirmOverdue() && present.link().blockedBy().isEmpty()) {
      outbox.channelLost(present.epoch(), "its confirm did not come in time", false);
    } else if (isUnwanted(present)) {
      outbox.channelLost(present.epoch(), "its channel was given up", false);
    }
    if (present.epoch() != outbox.epoch()) {
      lane = null;
      Threads.start("close", () -> Link.close(present.channel()));
    }
  }

  private boolean isUnwanted(Lane present) {
    return !outbox.hasInFlight()
        && (present.link().isSuperseded() || (present.link().isCrowded() && !outbox.hasWorkDue()));
  }

  private @Nullable Lane open() {
    Link link = connector.link();
    if (link == null || link.blockedBy().isPresent()) {
      return null;
    }
    long epoch = outbox.epoch();
    try {
      Channel channel = link.openChannel();
      lane = new Lane(link, channel, epoch);
      if (!destination.exchange().isEmpty()) {
        channel.exchangeDeclarePassive(destination.exchange());
      }
      channel.confirmSelect();
      listen(channel, epoch);
      return lane;
    } catch (IOException | RuntimeException e) {
      outbox.channelLost(epoch, Failures.describe(e), false);
      if (Failures.isNotFound(e) || Failures.isRefusal(e)) {
        outbox.failWaiting(Failures.describe(e));
      } else {
        outbox.pause();
      }
      return null;
    }
  }

  private void listen(Channel channel, long epoch) {
    channel.addReturnListener(
        back ->
            outbox.returned(
                epoch,
                back.getProperties().getMessageId(),
                back.getBody(),
                back.getReplyText() + ": no queue takes " + destination));
    channel.addConfirmListener(
        (sequence, multiple) -> {
          outbox.acked(epoch, sequence, multiple);
          if (outbox.hasWorkDue()) {
            wake();
          }
        },
        (sequence, multiple) -> outbox.nacked(epoch, sequence, multiple));
    channel.addShutdownListener(
        cause -> outbox.channelLost(epoch, Failures.describe(cause), Failures.isRefusal(cause)));
  }
}
