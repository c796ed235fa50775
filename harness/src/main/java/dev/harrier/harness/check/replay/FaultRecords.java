package dev.harrier.harness.check.replay;

import dev.harrier.harness.check.replay.FaultRecord.Holding;
import dev.harrier.harness.check.replay.FaultRecord.Resumption;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;

/** Follows each fault from its start until its targets have recovered. */
public final class FaultRecords implements Visitor {
  private final Events events;
  private final Map<Integer, FaultRecord> faults = new LinkedHashMap<>();
  private final List<Resumption> awaited = new ArrayList<>();
  private final List<Holding> held = new ArrayList<>();
  private final RecentCompletions recent = new RecentCompletions();

  private final Set<Integer> queueAway = new HashSet<>();
  private final Subscriptions subscriptions;
  private boolean oneActive;

  FaultRecords(Events events) {
    this.events = events;
    subscriptions = new Subscriptions(events);
  }

  public List<FaultRecord> all() {
    return List.copyOf(faults.values());
  }

  /** Whether a fault that is under way may have taken the work queue out of reach. */
  boolean queueAway() {
    return !queueAway.isEmpty();
  }

  @Override
  public void event(long at, Event event) {
    followStandbys(at, event);
    if (event instanceof Event.FaultBegan began) {
      faults.put(began.fault(), new FaultRecord(began.kind(), began.target(), at));
    } else if (event instanceof Event.FaultLanded landed) {
      fault(landed.fault()).startMicros = landed.atMicros();
      fault(landed.fault()).endMicros = at;
    } else if (event instanceof Event.FaultEnded ended) {
      FaultRecord fault = fault(ended.fault());
      fault.endMicros = at;
      fault.hit = ended.hit();
      fault.evidence = ended.evidence();
      queueAway.remove(ended.fault());
    } else if (event instanceof Event.QueueAway away) {
      queueAway.add(away.fault());
    } else if (event instanceof Event.Interrupted each) {
      Resumption resumption = new Resumption(each.instance(), each.sinceMicros(), at);
      fault(each.fault()).resumptions.add(resumption);
      awaited.add(resumption);
    } else if (event instanceof Event.Depth depth) {
      awaited.forEach(each -> each.offerBacklog(at, depth.ready()));
    } else if (event instanceof Event.Held each && !each.ids().isEmpty()) {
      Holding holding = new Holding(each.ids(), each.sinceMicros(), holderOf(fault(each.fault())));
      fault(each.fault()).holdings.add(holding);
      recent.replay(holding);
      held.add(holding);
    }
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    if (answer == Answer.CONFIRMED && !awaited.isEmpty()) {
      awaited.forEach(each -> each.offer(at));
    }
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    boolean failed = how == Settlement.FAILED;
    if (!(how.completes() || failed) || faults.isEmpty()) {
      return;
    }
    int service = events.serviceOf(connection);
    recent.add(at, id, service);
    if (awaited.isEmpty() && held.isEmpty()) {
      return;
    }
    for (Resumption each : awaited) {
      boolean own = each.instance.equals(events.instanceOf(connection));
      if (failed && own) {
        each.offer(at);
      } else if (!failed
          && deliveredAt > each.markMicros
          && service == events.serviceOf(each.instance)) {
        each.queueServed = true;
        // With several ways in, work on one does not show that the others are back.
        if (own
            && (events.listingOf(each.instance).filter(FaultRecords::hasSeveralWaysIn).isEmpty()
                || each.stoodBy
                || subscriptions.isSubscribed(each.instance))) {
          each.doneMicros = at;
        }
      }
    }
    resumeStandbys(at);
    for (Holding each : held) {
      each.complete(at, id, service);
    }
    awaited.removeIf(each -> each.doneMicros != null);
    held.removeIf(each -> each.doneMicros != null);
  }

  private void followStandbys(long at, Event event) {
    subscriptions.apply(event);
    oneActive |= event instanceof Event.OneActiveConsumer;
    if (event instanceof Event.StoodBy each) {
      String instance = events.instanceOf(each.connection());
      awaited.forEach(waiting -> waiting.stoodBy |= waiting.instance.equals(instance));
    }
    resumeStandbys(at);
  }

  /** A standby gets no work. It has resumed once it is back and the queue is being served. */
  private void resumeStandbys(long at) {
    if (!oneActive) {
      return;
    }
    for (Resumption each : awaited) {
      if (each.doneMicros == null
          && each.queueServed
          && events.listingOf(each.instance).map(Event.ServiceListed::oneActive).orElse(true)
          && (each.stoodBy || subscriptions.isSubscribed(each.instance))) {
        each.doneMicros = at;
      }
    }
    awaited.removeIf(each -> each.doneMicros != null);
  }

  private FaultRecord fault(int number) {
    return Objects.requireNonNull(faults.get(number), "a fault that never began");
  }

  private static boolean hasSeveralWaysIn(Event.ServiceListed service) {
    return service.queues().size() + (service.servesHttp() ? 1 : 0) > 1;
  }

  /** The service that must finish what the target held: another's ack is for another hop. */
  private OptionalInt holderOf(FaultRecord fault) {
    return events.listingOf(fault.target).isPresent()
        ? OptionalInt.of(events.serviceOf(fault.target))
        : OptionalInt.empty();
  }
}
