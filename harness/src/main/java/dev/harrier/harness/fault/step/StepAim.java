package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.ExactKill;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import dev.harrier.reports.summary.Steps;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Waits for one step, and does the part of a fault that cannot wait: it holds the request or the
 * reply, or kills. Its state is confined to the relay's thread.
 */
final class StepAim implements ExchangeTap.Listener, AutoCloseable {
  private static final int MOST_LABELS = 12;

  /** Picks the exchange. It is asked about each to which the fault can be done, in their order. */
  interface Selector {
    /** The ids are those of the messages that the exchange is for. */
    boolean selects(Exchange exchange, Set<Integer> ids);
  }

  /** Where a fault has landed. */
  record Landing(
      Exchange exchange, Instance instance, Set<Integer> ids, InFlightSnapshot inFlight) {}

  private final Injection injection;
  private final Activity activity;
  private final Steps.Fault fault;
  private final Selector selector;
  private final CompletableFuture<Landing> landing = new CompletableFuture<>();
  private final Set<String> passed = new LinkedHashSet<>();
  private @Nullable Exchange selected;
  private Set<Integer> selectedIds = Set.of();

  StepAim(Injection injection, Activity activity, Steps.Fault fault, Selector selector) {
    this.injection = injection;
    this.activity = activity;
    this.fault = fault;
    this.selector = selector;
    injection.relay().tap().add(this);
  }

  static boolean canBeDone(Steps.Fault fault, Exchange.Signature step) {
    return switch (fault) {
      case REPLY_LOST -> step.replies();
      case ERROR_BEFORE, ERROR_AFTER -> step.refusable();
      case REQUEST_LOST, OVERTAKEN, STOPPED -> step.kind() != Exchange.Kind.RESPONSE;
      case CRASH_BEFORE, CRASH_AFTER -> true;
    };
  }

  /** Empty if the fault has not landed in time, or by when it is given up. It then never will. */
  Optional<Landing> await(BooleanSupplier giveUp, Duration within) throws InterruptedException {
    Poll.until(() -> landing.isDone() || giveUp.getAsBoolean(), within, Activity.POLL_INTERVAL);
    close();
    return Optional.ofNullable(landing.getNow(null));
  }

  /** Says what came in place of the step. */
  String whyMissed() {
    return injection
        .relay()
        .call(
            () -> {
              if (selected != null) {
                return "the server did not answer " + selected.signature().label();
              }
              return passed.isEmpty()
                  ? "no step came that it can be done to"
                  : "the step did not come; these did: " + String.join(", ", passed);
            });
  }

  @Override
  public void request(Exchange exchange) {
    if (selected != null
        || !activity.follows(exchange.instance())
        || !canBeDone(fault, exchange.signature())) {
      return;
    }
    Set<Integer> ids = activity.messagesOf(exchange);
    if (!selector.selects(exchange, ids)) {
      if (passed.size() < MOST_LABELS) {
        passed.add(exchange.signature().label());
      }
      return;
    }
    selected = exchange;
    selectedIds = ids;
    switch (fault) {
      case CRASH_BEFORE, REQUEST_LOST, OVERTAKEN, STOPPED ->
          land(exchange, unused -> exchange.hold());
      case ERROR_BEFORE -> land(exchange, unused -> exchange.refuse(Exchange.Refusal.BEFORE));
      case ERROR_AFTER -> exchange.refuse(Exchange.Refusal.AFTER);
      case CRASH_AFTER -> {
        if (!exchange.signature().replies()) {
          land(
              exchange,
              target -> ExactKill.begin(target, injection.relay(), ExactKill.ACK_HEAD_START));
        }
      }
      case REPLY_LOST -> {}
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // An exchange is equal only to itself.
  public void reply(Exchange exchange) {
    if (exchange == selected && !landing.isDone()) {
      land(
          exchange,
          unused -> {
            if (fault != Steps.Fault.ERROR_AFTER) {
              exchange.hold();
            }
          });
    }
  }

  @Override
  public void close() {
    injection.relay().run(() -> injection.relay().tap().remove(this));
  }

  private void land(Exchange exchange, Consumer<Instance> action) {
    Instance instance = injection.instances().named(exchange.instance());
    InFlightSnapshot inFlight = instance.broker().held();
    action.accept(instance);
    landing.complete(new Landing(exchange, instance, selectedIds, inFlight));
  }
}
