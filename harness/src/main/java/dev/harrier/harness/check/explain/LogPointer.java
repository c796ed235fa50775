package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.FaultRecord;
import dev.harrier.harness.ledger.Event;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A place in a process's log that is worth showing.
 *
 * @param file relative to the run folder
 * @param bytes how long the log was at the moment; past its end stands for the end
 */
public record LogPointer(String instance, String file, long bytes, String caption) {
  private static final int MOST = 4;

  /** Where the first offender was handled, and where processes ended badly or failed to resume. */
  public static List<LogPointer> all(
      Events events, List<FaultRecord> faults, Optional<Moment> offence) {
    List<Optional<LogPointer>> pointers = new ArrayList<>();
    offence.ifPresent(each -> pointers.add(at(events, each, "around the first offending message")));
    events
        .timed(Event.Exited.class)
        .filter(exit -> !exit.event().planned())
        .forEach(exit -> pointers.add(end(events, exit.event().instance(), exit.micros())));
    events
        .timed(Event.Drained.class)
        .filter(drain -> !drain.event().clean())
        .forEach(drain -> pointers.add(end(events, drain.event().instance(), drain.micros())));
    for (FaultRecord fault : faults) {
      for (FaultRecord.Resumption each : fault.resumptions) {
        Moment moment = new Moment(each.instance, fault.startMicros);
        pointers.add(at(events, moment, "around the " + fault.kind));
      }
    }
    Set<String> shown = new HashSet<>();
    return pointers.stream()
        .flatMap(Optional::stream)
        .filter(pointer -> shown.add(pointer.file()))
        .limit(MOST)
        .toList();
  }

  private static Optional<LogPointer> end(Events events, String instance, long micros) {
    return at(events, new Moment(instance, micros), "")
        .map(each -> new LogPointer(instance, each.file(), Long.MAX_VALUE, "before it exited"));
  }

  private static Optional<LogPointer> at(Events events, Moment moment, String caption) {
    String file = null;
    long bytes = 0;
    for (Events.At<Event> each : events.all()) {
      if (each.micros() > moment.micros()) {
        break;
      }
      if (each.event() instanceof Event.Started start
          && start.instance().equals(moment.instance())) {
        file = start.log();
        bytes = 0;
      } else if (each.event() instanceof Event.LogMark mark
          && mark.instance().equals(moment.instance())) {
        bytes = mark.bytes();
      }
    }
    return file == null
        ? Optional.empty()
        : Optional.of(new LogPointer(moment.instance(), file, bytes, caption));
  }
}
