package dev.harrier.harness.effect;

import dev.harrier.harness.stack.Endpoint;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;

/** Where one run's effects are seen. One thread at a time may use it. */
public interface EffectSource extends AutoCloseable {

  /** An HTTP server of the source's own, and the placeholder that has its URL. */
  record HttpServer(InetSocketAddress address, String placeholder) {
    /** The placeholder's value, for a client that connects to this address. */
    public Map<String, String> placeholders(InetSocketAddress via) {
      return Map.of(placeholder, "http://" + Endpoint.authority(via));
    }
  }

  /** The server that the subject calls, if there is one. Instances reach it through the relay. */
  default Optional<HttpServer> httpServer() {
    return Optional.empty();
  }

  /** The values that tell the subject where its effects go. */
  default Map<String, String> placeholders() {
    return Map.of();
  }

  /**
   * A number that changes when an effect is added; not a count. It stands still, and does not
   * throw, while the source cannot be reached.
   */
  long progress();

  /**
   * Streams every effect so far, and skips none. It may be repeated. While the subject runs it can
   * fail on a record that is half written, which does no harm to a later read.
   */
  void read(EffectSink sink) throws UnreadableEffects;

  /** Why a repeated effect might not show, as a sentence. Ask after {@link #read}. */
  default Optional<String> hidesDuplicates() {
    return Optional.empty();
  }

  /** Whether the lack of duplicates proves that there were none. Ask after {@link #read}. */
  default boolean showsDuplicates() {
    return hidesDuplicates().isEmpty();
  }

  /** Why {@link #read} might not give the effects oldest first, as a sentence. Ask after a read. */
  default Optional<String> hidesOrder() {
    return Optional.of(
        "It does not say that it lists effects in the order in which they happened.");
  }

  /**
   * False where records may die with a killed process. After a kill such a source proves neither a
   * loss nor the lack of duplicates: the missing record may have been the first of two.
   */
  default boolean survivesKill() {
    return true;
  }

  /** Whether an effect can be read from the moment that it is made, at no harm to the run. */
  default boolean showsEffectsAtOnce() {
    return true;
  }

  /** Whether writers can cut into each other's records through no fault of the service's. */
  default boolean mayTearRecords() {
    return false;
  }

  @Override
  default void close() {}
}
