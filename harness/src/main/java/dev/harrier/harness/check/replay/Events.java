package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Visitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** The ledger's events. They are few beside its entries for messages, so all are kept in memory. */
public final class Events implements Visitor {
  /** An event and its moment. */
  public record At<E extends Event>(long micros, E event) {}

  private final List<At<Event>> all = new ArrayList<>();
  private final Map<Integer, String> instances = new HashMap<>();
  private final Set<Integer> requestConnections = new HashSet<>();
  private final List<Event.ServiceListed> services = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();

  @Override
  public void event(long at, Event event) {
    all.add(new At<>(at, event));
    if (event instanceof Event.Connected connected) {
      instances.put(connected.connection(), connected.instance());
    } else if (event instanceof Event.Serving serving) {
      instances.put(serving.connection(), serving.instance());
      requestConnections.add(serving.connection());
    } else if (event instanceof Event.ServiceListed service) {
      service.instances().forEach(instance -> positions.put(instance, services.size()));
      services.add(service);
    }
  }

  public List<At<Event>> all() {
    return all;
  }

  public <E extends Event> Stream<At<E>> timed(Class<E> type) {
    return all.stream()
        .filter(each -> type.isInstance(each.event()))
        .map(each -> new At<>(each.micros(), type.cast(each.event())));
  }

  public <E extends Event> Stream<E> of(Class<E> type) {
    return timed(type).map(At::event);
  }

  public boolean has(Class<? extends Event> type) {
    return timed(type).findAny().isPresent();
  }

  public String instanceOf(int connection) {
    return instances.getOrDefault(connection, "an unknown instance");
  }

  /** Whether the load entered as requests. */
  public boolean hasRequests() {
    return !requestConnections.isEmpty();
  }

  /** Whether this connection's deliveries are requests of the load. */
  public boolean carriesRequests(int connection) {
    return requestConnections.contains(connection);
  }

  /** None for a subject of one service with one queue. */
  public List<Event.ServiceListed> services() {
    return services;
  }

  /** The position of an instance's service among {@link #services}; 0 where there are none. */
  public int serviceOf(String instance) {
    return positions.getOrDefault(instance, 0);
  }

  public int serviceOf(int connection) {
    return services.size() < 2 ? 0 : serviceOf(instanceOf(connection));
  }

  /** Empty for a subject of one service with one queue, and for any other name. */
  public Optional<Event.ServiceListed> listingOf(String instance) {
    return Optional.ofNullable(positions.get(instance)).map(services::get);
  }

  public long loadStartMicros() {
    return timed(Event.LoadStarted.class).mapToLong(At::micros).findFirst().orElse(0);
  }

  /** When the run was over, or else the last that is known of it. */
  public long endMicros() {
    return timed(Event.Stopping.class)
        .mapToLong(At::micros)
        .findFirst()
        .orElse(all.isEmpty() ? 0 : all.get(all.size() - 1).micros());
  }

  /** Converts ledger time to the summary's, which counts from the start of the load. */
  public LongUnaryOperator toMillis() {
    long start = loadStartMicros();
    return micros -> Math.floorDiv(micros - start, 1000);
  }
}
