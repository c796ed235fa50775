package dev.harrier.harness.fault.queue;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.load.DirectConnection;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.topology.Brokers;
import dev.harrier.harness.topology.QueueRole;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Kills the work queue's node while a mass of expired messages is on its way out of that queue. */
record ExpiryCrash(Brokers brokers, LongSupplier clock) {
  /** With no parking queue to watch, expiry has surely begun after this long. */
  private static final long UNDER_WAY_MICROS = 200_000;

  private static final long LONGEST_WAIT_MICROS = 30_000_000;
  private static final Duration ELECTION = Duration.ofSeconds(30);

  /** The result's evidence is a clause, to be appended to that of the mass expiry. */
  FaultResult inject(long expiresMicros, int messages) throws InterruptedException {
    ServerControl node = brokers.control(0).node(brokers.leader());
    List<String> parking =
        brokers.sandbox().queues().stream()
            .map(QueueState::name)
            .filter(queue -> brokers.topology().roleOf(queue) == QueueRole.PARKING)
            .toList();
    long moved;
    List<String> work = List.of(brokers.topology().queue());
    // The kill comes when a loss is likeliest: the messages have left the work queue, and
    // the parking queues do not have them all yet.
    try (DirectConnection watcher = DirectConnection.open(brokers.sandbox(), "expiry")) {
      long before = count(watcher, parking);
      TimeUnit.MICROSECONDS.sleep(
          expiresMicros - clock.getAsLong() + (parking.isEmpty() ? UNDER_WAY_MICROS : 0));
      boolean left;
      do {
        left = count(watcher, work) == 0;
        moved = count(watcher, parking) - before;
      } while (!parking.isEmpty()
          && (!left || moved <= messages / 3)
          && clock.getAsLong() < expiresMicros + LONGEST_WAIT_MICROS);
      node.kill();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      node.start();
    }
    Poll.until(brokers.topology()::answers, ELECTION);
    return new FaultResult(
        moved < messages, ", and the broker was killed with " + moved + " of them dead-lettered");
  }

  private static long count(DirectConnection watcher, List<String> queues) throws IOException {
    long count = 0;
    for (String queue : queues) {
      count += watcher.channel().messageCount(queue);
    }
    return count;
  }
}
