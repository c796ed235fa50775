package dev.harrier.harness.check;

import dev.harrier.harness.check.Strike.Holding;
import dev.harrier.harness.check.Strike.Resumption;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Follows each fault from its start until its targets have recovered. */
final class Strikes implements Visitor {
  private final Events events;
  private final Map<Integer, Strike> strikes = new LinkedHashMap<>();
  private final List<Resumption> awaited = new ArrayList<>();
  private final List<Holding> held = new ArrayList<>();
  private final RecentCompletions recent = new RecentCompletions();

  Strikes(Events events) {
    this.events = events;
  }

  List<Strike> all() {
    return List.copyOf(strikes.values());
  }

  @Override
  public void event(long at, Event event) {
    if (event instanceof Event.FaultBegan began) {
      strikes.put(began.fault(), new Strike(began.kind(), began.target(), at));
    } else if (event instanceof Event.FaultLanded landed) {
      strike(landed.fault()).startMicros = landed.atMicros();
      strike(landed.fault()).endMicros = at;
    } else if (event instanceof Event.FaultEnded ended) {
      Strike strike = strike(ended.fault());
      strike.endMicros = at;
      strike.hit = ended.hit();
      strike.evidence = ended.evidence();
    } else if (event instanceof Event.Interrupted each) {
      Resumption resumption = new Resumption(each.instance(), each.sinceMicros(), at);
      strike(each.fault()).resumptions.add(resumption);
      awaited.add(resumption);
    } else if (event instanceof Event.Depth depth) {
      awaited.forEach(each -> each.offerBacklog(at, depth.ready()));
    } else if (event instanceof Event.Held each && !each.ids().isEmpty()) {
      Holding holding = new Holding(each.ids(), each.sinceMicros());
      strike(each.fault()).holdings.add(holding);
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
    if (!how.completes() || strikes.isEmpty()) {
      return;
    }
    recent.add(at, id);
    if (awaited.isEmpty() && held.isEmpty()) {
      return;
    }
    for (Resumption each : awaited) {
      if (deliveredAt > each.markMicros && each.instance.equals(events.instanceOf(connection))) {
        each.doneMicros = at;
      }
    }
    for (Holding each : held) {
      each.complete(at, id);
    }
    awaited.removeIf(each -> each.doneMicros != null);
    held.removeIf(each -> each.doneMicros != null);
  }

  private Strike strike(int fault) {
    return Objects.requireNonNull(strikes.get(fault), "a fault that never began");
  }
}
