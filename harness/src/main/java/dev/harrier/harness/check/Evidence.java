package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Header;
import java.util.List;
import java.util.Optional;

/**
 * All that the checkers may look at.
 *
 * @param watchedMicros from the last ack to the end of the run
 */
record Evidence(
    Header header,
    Events events,
    Fates fates,
    boolean autoAcked,
    long watchedMicros,
    List<Strike> strikes,
    List<Shares.Window> shares,
    Timing timing,
    Trust trust) {

  Optional<Long> limit(String key) {
    return Optional.ofNullable(header.limits().get(key));
  }
}
