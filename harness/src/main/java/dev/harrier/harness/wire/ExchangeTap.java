package dev.harrier.harness.wire;

import dev.harrier.harness.codec.Labels;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Offers the exchanges of all instances to the faults that aim at a handler's steps. */
public final class ExchangeTap {
  /** Is called on the relay's thread, and so must never block. */
  public interface Listener {
    /** {@code again} is false for each new copy of a message, such as a retry. */
    default void delivered(String instance, int id, boolean again) {}

    /** An ack, or a reject without requeue, is passing to the broker. */
    default void completed(String instance, int id) {}

    /** A request of the load, which counts as a delivery, has ended with no 2xx. */
    default void failed(String instance, int id) {}

    default void request(Exchange exchange) {}

    /** The server has applied the request. */
    default void reply(Exchange exchange) {}
  }

  private final Identifier identifier;
  private final MessageProgress progress;
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable Labels labels;

  ExchangeTap(Identifier identifier, MessageProgress progress) {
    this.identifier = identifier;
    this.progress = progress;
  }

  /**
   * Has later connections cut into exchanges. That costs time on the relay's thread, so a run that
   * aims at no step goes without.
   *
   * @param idOf spells a message's id
   * @param hideSecrets is applied to each name in a label
   */
  public void enable(IntFunction<String> idOf, UnaryOperator<String> hideSecrets) {
    labels =
        new Labels(
            name -> {
              String masked = name;
              for (int id : idsIn(name)) {
                masked = masked.replace(idOf.apply(id), "ID");
              }
              return hideSecrets.apply(masked);
            });
  }

  /** Empty unless it is enabled. */
  public Optional<Labels> labels() {
    return Optional.ofNullable(labels);
  }

  /** Any number may look like an id, so only that of a delivered message counts. */
  public Set<Integer> idsIn(CharSequence text) {
    Set<Integer> ids = new HashSet<>();
    identifier.findAll(text.toString(), ids::add);
    ids.removeIf(id -> !progress.wasDelivered(id));
    return ids;
  }

  /** Listeners are told in the order in which they were added. */
  public void add(Listener listener) {
    listeners.add(listener);
  }

  public void remove(Listener listener) {
    listeners.remove(listener);
  }

  public void delivered(String instance, int id, boolean again) {
    for (Listener each : listeners) {
      each.delivered(instance, id, again);
    }
  }

  public void completed(String instance, int id) {
    for (Listener each : listeners) {
      each.completed(instance, id);
    }
  }

  public void failed(String instance, int id) {
    listeners.forEach(each -> each.failed(instance, id));
  }

  public void request(Exchange exchange) {
    listeners.forEach(each -> each.request(exchange));
  }

  public void reply(Exchange exchange) {
    exchange.markAnswered();
    listeners.forEach(each -> each.reply(exchange));
  }
}
