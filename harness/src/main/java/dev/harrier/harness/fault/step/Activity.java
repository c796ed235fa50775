package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.ExchangeTap;
import dev.harrier.harness.wire.Relay;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Follows what the instances do from now on, for a fault that must wait until they have gone as far
 * as they can. Thread-safe: the state lives on the relay's thread.
 */
final class Activity implements ExchangeTap.Listener, AutoCloseable {
  static final Duration POLL_INTERVAL = Duration.ofMillis(3);

  private record Sent(Exchange exchange, long atMicros) {}

  private final Relay relay;
  private final Set<String> followed;

  /** By message. A retry's copy may be delivered before the original has been acknowledged. */
  private final Map<Integer, Integer> openCopies = new HashMap<>();

  private final Map<Integer, Set<String>> receivers = new HashMap<>();

  /** By instance: the message that it was last given, or last named. */
  private final Map<String, Integer> current = new HashMap<>();

  private final Map<String, Long> lastExchangeMicros = new HashMap<>();
  private final List<Sent> unanswered = new ArrayList<>();
  private final Map<Integer, String> completers = new HashMap<>();
  private final Map<Integer, Long> lastWorkMicrosById = new HashMap<>();

  /** The messages that have been published or rejected since their last delivery. */
  private final Set<Integer> handedOn = new HashSet<>();

  /** The requests of the load that got no 2xx, from any service. */
  private final Set<Integer> failed = new HashSet<>();

  private long lastWorkMicros;

  /** It follows the instances of these services, and no others. */
  static Activity of(Injection injection, List<Service> services) {
    return new Activity(
        injection.relay(),
        services.stream()
            .flatMap(service -> injection.instances().of(service).stream())
            .map(Instance::name)
            .collect(Collectors.toSet()));
  }

  Activity(Relay relay, Set<String> followed) {
    this.relay = relay;
    this.followed = followed;
    relay.tap().add(this);
  }

  boolean follows(String instance) {
    return followed.contains(instance);
  }

  @Override
  public void delivered(String instance, int id, boolean again) {
    if (!follows(instance)) {
      return;
    }
    openCopies.merge(id, 1, again ? Math::max : Integer::sum);
    receivers.computeIfAbsent(id, unused -> new HashSet<>()).add(instance);
    current.put(instance, id);
    handedOn.remove(id);
    workedOn(id);
  }

  @Override
  public void completed(String instance, int id) {
    if (follows(instance)) {
      completers.put(id, instance);
      closeCopy(id);
    }
  }

  /** A request that failed in an earlier service may never come here. */
  @Override
  public void failed(String instance, int id) {
    failed.add(id);
    if (follows(instance) || !receivers.containsKey(id)) {
      closeCopy(id);
    }
  }

  @Override
  public void request(Exchange exchange) {
    if (!follows(exchange.instance())) {
      return;
    }
    unanswered.removeIf(each -> !each.exchange().awaitsReply());
    unanswered.add(new Sent(exchange, now()));
    exchange.ids().forEach(id -> current.put(exchange.instance(), id));
    Exchange.Signature step = exchange.signature();
    if (step.kind() != Exchange.Kind.REQUEST
        && step.kind() != Exchange.Kind.RESPONSE
        && !step.label().equals("basic.ack")) {
      handedOn.addAll(messagesOf(exchange));
    }
    reply(exchange);
  }

  @Override
  public void reply(Exchange exchange) {
    if (follows(exchange.instance())) {
      lastExchangeMicros.put(exchange.instance(), now());
      exchange.ids().forEach(this::workedOn);
    }
  }

  /** The messages that it names, or else the one that its instance is working on. */
  Set<Integer> messagesOf(Exchange exchange) {
    Integer last =
        relay.call(() -> Optional.ofNullable(current.get(exchange.instance()))).orElse(null);
    return exchange.ids().isEmpty() && last != null ? Set.of(last) : exchange.ids();
  }

  /** Whether each copy of them that was delivered has been acknowledged, or rejected for good. */
  boolean completed(Collection<Integer> ids) {
    return relay.call(() -> ids.stream().allMatch(id -> openCopies.getOrDefault(id, 1) == 0));
  }

  /** Whether one of them may have gone to another queue, and may come back from there. */
  boolean anyHandedOn(Collection<Integer> ids) {
    return relay.call(() -> !Collections.disjoint(handedOn, ids));
  }

  boolean anyFailed(Collection<Integer> ids) {
    return relay.call(() -> !Collections.disjoint(failed, ids));
  }

  boolean allReceived(Collection<Integer> ids) {
    return relay.call(() -> receivers.keySet().containsAll(ids));
  }

  boolean anyCompleted(Collection<Integer> ids) {
    return ids.stream().anyMatch(id -> completed(List.of(id)));
  }

  /** The instances that have been given any of them. */
  Set<String> receiversOf(Collection<Integer> ids) {
    return relay.call(
        () ->
            ids.stream()
                .flatMap(id -> receivers.getOrDefault(id, Set.of()).stream())
                .collect(Collectors.toCollection(HashSet::new)));
  }

  /** Whether for this long the instance has sent no request, and had no reply. */
  boolean quiet(String instance, Duration time) {
    return relay.call(() -> past(lastExchangeMicros.getOrDefault(instance, 0L), time));
  }

  /** Whether for this long no message has been delivered, and no exchange has named one. */
  boolean noWork(Duration time) {
    return relay.call(() -> past(lastWorkMicros, time));
  }

  /** The same for these messages alone. */
  boolean noWork(Collection<Integer> ids, Duration time) {
    return relay.call(
        () -> ids.stream().allMatch(id -> past(lastWorkMicrosById.getOrDefault(id, 0L), time)));
  }

  /** Whether such a request was sent since then, and has had no reply for this long. */
  boolean blocked(Predicate<Exchange> which, long sinceMicros, Duration time) {
    return relay.call(
        () ->
            unanswered.stream()
                .anyMatch(
                    each ->
                        each.exchange().awaitsReply()
                            && which.test(each.exchange())
                            && each.atMicros() >= sinceMicros
                            && past(each.atMicros(), time)));
  }

  /** Whether the instance was given some of them, and has completed none. */
  boolean failedOn(String instance, Collection<Integer> ids) {
    return receiversOf(ids).contains(instance)
        && relay.call(() -> ids.stream().noneMatch(id -> instance.equals(completers.get(id))));
  }

  @Override
  public void close() {
    relay.tap().remove(this);
  }

  private void closeCopy(int id) {
    openCopies.put(id, Math.max(0, openCopies.getOrDefault(id, 0) - 1));
  }

  private void workedOn(int id) {
    lastWorkMicros = now();
    lastWorkMicrosById.put(id, lastWorkMicros);
  }

  private boolean past(long sinceMicros, Duration time) {
    return now() - sinceMicros >= time.toNanos() / 1000;
  }

  private long now() {
    return relay.recorder().nowMicros();
  }
}
