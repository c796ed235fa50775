package dev.harrier.harness.fault.measure;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Rate;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * Breaks nothing: it searches for the highest constant rate at which the p99 latency holds. The
 * load pauses meanwhile, and each trial starts on an empty queue.
 *
 * @param trial how long each rate is offered
 */
record FindCapacity(
    Duration p99,
    @Default("200/s") Rate from,
    @Default("100000/s") Rate upTo,
    @Default("2s") Duration trial)
    implements StackFault {
  FindCapacity {
    if (from.perSecond() < 1 || upTo.perSecond() < from.perSecond()) {
      throw new InvalidKey("from", "must be at least 1/s, and no higher than up-to.");
    }
    if (trial.toMillis() < 100 || trial.toMinutes() > 10) {
      throw new InvalidKey("trial", "must be from 100ms to 10min.");
    }
  }

  @Override
  public String target() {
    return "all instances";
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    RateSearch search = new RateSearch((int) from.perSecond(), (int) upTo.perSecond());
    List<String> tried = new ArrayList<>();
    try {
      if (!injection.traffic().generator().pause(injection.aimWithin())) {
        return FaultResult.miss("the broker did not take the load");
      }
      if (injection.instances().autoAck()) {
        return FaultResult.miss("with auto-ack nothing tells when a message is done");
      }
      for (OptionalInt rate = search.next(); rate.isPresent(); rate = search.next()) {
        boolean holds = false;
        // A rate gets two tries: a pause of the machine can fail a trial, but never pass one.
        for (int tries = 0; tries < 2 && !holds; tries++) {
          if (!injection.brokers().awaitEmpty(injection.aimWithin())) {
            return FaultResult.miss("the queue did not empty between two trials");
          }
          holds =
              new RateTrial(injection.traffic(), injection::now, rate.getAsInt(), trial, p99)
                  .holds();
        }
        search.report(holds);
        tried.add(rate.getAsInt() + (holds ? " held" : " failed"));
      }
    } finally {
      injection.traffic().generator().resume();
    }
    String found =
        "The highest rate that held a p99 of %s was %d/s (%s)."
            .formatted(Durations.format(p99), search.held(), String.join(", ", tried));
    injection.record(new Event.Measured(Expectation.CAPACITY.key(), search.held()));
    injection.record(new Event.Note(found));
    return FaultResult.hit(tried.size() + " rates tried, and " + search.held() + "/s held");
  }
}
