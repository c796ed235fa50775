package dev.harrier.consumer.internal.work;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.InboxStore;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.TransactionFailure;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Secrets;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Makes one attempt at a message: its key, its handler, and the store. Owned by one worker's
 * thread.
 */
final class MessageProcessor<H> {
  private final HandlerConfig<H> handling;
  private final WorkStats progress;
  private final HandlerCall call;
  private final Lookahead lookahead;
  private @Nullable H handler;
  private @Nullable ConsumerChannel handlerChannel;

  /** The delivery, under its key if that was found, and what came of it. */
  record Result(Delivery delivery, Outcome outcome) {}

  MessageProcessor(
      HandlerConfig<H> handling, WorkStats progress, HandlerCall call, Lookahead lookahead) {
    this.handling = handling;
    this.progress = progress;
    this.call = call;
    this.lookahead = lookahead;
  }

  /**
   * Throws {@link UnavailableException} in an outage, which uses no retry.
   *
   * @param lastTransaction whether a {@link TransactionFailure} now counts as the message's failure
   */
  Result attempt(Delivery given, boolean lastTransaction) {
    Delivery delivery = given;
    String id = "";
    try {
      // An overrun before the key was known was the key function's own.
      if (given.overrun() == null || given.keyed() || handling.key() == null) {
        delivery = withKey(given);
        id = usableId(delivery);
      }
      if (delivery.overrun() != null) {
        throw delivery.overrun();
      }
      return new Result(delivery, handle(handlerFor(delivery.channel()), delivery));
    } catch (Throwable failure) {
      Optional<UnavailableException> outage =
          Causes.of(failure, UnavailableException.class)
              .findFirst()
              .filter(e -> !(lastTransaction && e instanceof TransactionFailure));
      if (outage.isPresent() && !Causes.include(failure, DoNotRetryException.class)) {
        throw outage.get();
      }
      // A duplicate may fail just because its effect has happened. And if the store is down, which
      // may be what the handler met, this throws and no retry is used up.
      boolean recorded = !call.isRetired() && !id.isEmpty() && handling.store().isRecorded(id);
      return new Result(delivery, recorded ? Outcome.Plain.DUPLICATE : new Outcome.Failed(failure));
    }
  }

  private Delivery withKey(Delivery delivery) throws Exception {
    Delivery keyed =
        handling.key() == null
            ? delivery
            : call.time(delivery, () -> MessageIds.keyed(delivery, handling.key()));
    if (call.isRetired()) {
      throw new InterruptedException("the key function was given up on");
    }
    return keyed;
  }

  private String usableId(Delivery delivery) {
    String id = delivery.message().id();
    String problem = handling.store().keepsRecords() ? MessageIds.problem(id) : null;
    if (problem != null) {
      progress.unusableId();
      throw new DoNotRetryException(problem);
    }
    return id;
  }

  private Outcome handle(H ready, Delivery delivery) throws Exception {
    InboxStore.HandlerTimer timer =
        new InboxStore.HandlerTimer() {
          @Override
          public <T> T time(Callable<T> code) throws Exception {
            return call.handle(delivery, code);
          }
        };
    delivery.turn().enter();
    long started = System.nanoTime();
    boolean outage = false;
    try {
      Outcome outcome = handling.store().process(ready, delivery.message(), timer);
      return outcome instanceof Outcome.Uncommitted open
          ? open.commit(open.canBeginNext() && !call.isRetired() ? lookahead.reserve() : null)
          : outcome;
    } catch (UnavailableException e) {
      outage = true; // The wait for a store that is down says nothing of the handler's pace.
      throw e;
    } finally {
      delivery.turn().exit();
      if (!outage) {
        progress.handled(System.nanoTime() - started, 1);
      }
    }
  }

  /** Each channel gets a new handler from the factory. */
  H handlerFor(ConsumerChannel channel) {
    if (handler == null || !channel.equals(handlerChannel)) {
      try {
        handler = requireNonNull(handling.factory().get(), "it returned null");
      } catch (RuntimeException e) {
        throw new UnavailableException(
            Secrets.hide("the handler's factory failed: " + e), Secrets.ifHarmless(e));
      }
      handlerChannel = channel;
    }
    return handler;
  }
}
