package dev.harrier.harness.fault;

import java.time.Duration;
import java.util.BitSet;
import java.util.Optional;

/** What a fault can learn of the subject's effects while it runs. Thread-safe. */
public interface EffectView {
  /** A number that changes when an effect is added. */
  long progress();

  /**
   * The ids that have their effects now, as far as those can be read. Empty where every source must
   * be left alone until the end.
   */
  Optional<BitSet> applied();

  /**
   * Whether some effect passes over none of the relay's connections, so that no fault can hold it.
   */
  boolean offTheWire();

  /** How long after its ack an effect may still come. */
  Duration longestLag();
}
