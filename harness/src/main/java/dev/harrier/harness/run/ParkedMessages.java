package dev.harrier.harness.run;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.load.DirectConnection;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.topology.Brokers;
import dev.harrier.harness.topology.QueueRole;
import dev.harrier.harness.topology.Topology;
import java.io.IOException;
import java.util.BitSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Tells which messages are in the parking queues, and leaves them there for the final read. */
final class ParkedMessages {
  /** Each look counts as a delivery, and a quorum queue allows only so many. */
  private static final int MOST_LOOKS = 3;

  private static final int MOST_HELD = 65_535;
  private static final int LONGEST_LOOK_SECONDS = 10;

  private final Brokers brokers;
  private final MessageCodec messages;
  private final BitSet ids = new BitSet();
  private long countAtLastLook;
  private int looks;

  ParkedMessages(Brokers brokers, MessageCodec messages) {
    this.brokers = brokers;
    this.messages = messages;
  }

  /** Those that could be seen, of the {@code count} that are parked now. */
  BitSet among(long count) {
    if (count != countAtLastLook && looks++ < MOST_LOOKS) {
      countAtLastLook = count;
      try {
        for (Topology topology : brokers.topologies()) {
          lookInto(topology);
        }
      } catch (IOException | StackException | ShutdownSignalException unseen) {
        // A parked message that is not seen only makes the wait for its effect longer.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    synchronized (ids) {
      return (BitSet) ids.clone();
    }
  }

  /** Nothing is acknowledged, so closing the connection puts everything back. */
  private void lookInto(Topology topology) throws IOException, InterruptedException {
    DirectConnection connection = DirectConnection.open(topology.sandbox(), "parked");
    try {
      connection.channel().basicQos(MOST_HELD);
      for (QueueState queue : topology.sandbox().queues()) {
        if (queue.total() > 0
            && !queue.isStream()
            && topology.roleOf(queue.name()) == QueueRole.PARKING) {
          var left =
              new CountDownLatch(
                  (int) Math.min(MOST_HELD, connection.channel().messageCount(queue.name())));
          connection
              .channel()
              .basicConsume(
                  queue.name(), false, (tag, delivery) -> note(delivery, left), tag -> {});
          if (!left.await(LONGEST_LOOK_SECONDS, TimeUnit.SECONDS)) {
            return;
          }
        }
      }
    } finally {
      connection.closeGently();
    }
  }

  private void note(Delivery delivery, CountDownLatch left) {
    int id = messages.identify(delivery.getProperties(), delivery.getBody());
    if (id >= 0) {
      synchronized (ids) {
        ids.set(id);
      }
    }
    left.countDown();
  }
}
