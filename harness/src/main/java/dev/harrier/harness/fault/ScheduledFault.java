package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.wire.amqp.Frame;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a scenario's list of faults.
 *
 * @param at when, from the start of the load; without it the fault follows the one before
 * @param after how long after the fault before, and the recovery from it
 * @param service in a pipeline, the one that it is done to; by default each in turn
 * @param target an instance, or {@code all} for each in turn; by default the first
 * @param when frames to wait for on the target's connections
 * @param aimWithin how long to wait for a frame before the fault counts as a miss
 * @param throughout repeats the fault until the load has been offered
 * @param every the wait between two injections, after the recovery from the first
 */
public record ScheduledFault(
    @Nullable Duration at,
    @Nullable Duration after,
    @Inline Fault fault,
    @Nullable String service,
    @Nullable String target,
    @Nullable When when,
    @Default("20s") Duration aimWithin,
    @Default("1") int times,
    @Default("false") boolean throughout,
    @Default("500ms") Duration every) {
  private static final String ALL = "all";
  private static final int MAX_TIMES = 1_000;

  /** So many frames of a kind. */
  public record When(Frame frame, @Default("1") int count) {
    public When {
      if (count < 1) {
        throw new InvalidKey("count", "must be at least 1.");
      }
    }
  }

  public ScheduledFault {
    if (at != null && after != null) {
      throw new InvalidKey("after", "cannot be given together with at.");
    }
    if (times < 1 || times > MAX_TIMES) {
      throw new InvalidKey("times", "must be from 1 to " + MAX_TIMES + ".");
    }
    if (service != null && when == null && fault instanceof StackFault && !fault.needsSteps()) {
      throw new InvalidKey("service", "does not apply to " + fault.kind() + ".");
    }
    if (target != null && when == null && fault instanceof StackFault) {
      throw new InvalidKey("target", "does not apply to " + fault.kind() + ".");
    }
  }

  /** The targets' positions in a fleet of this size; none if the name is not in it. */
  public List<Integer> targetsAmong(int consumers) {
    String wanted = Objects.requireNonNullElse(target, Instances.nameOf(1));
    return IntStream.range(0, consumers)
        .filter(
            i ->
                Names.same(wanted, ALL)
                    || Names.same(wanted, Instances.nameOf(i + 1))
                    || Names.same(wanted, service + "-" + (i + 1)))
        .boxed()
        .toList();
  }

  /**
   * The services that it is done to, in turn. A fault on what they share is done once.
   *
   * @param instances how many a service has where the subject leaves that open
   */
  public List<Service> servicesOf(Subject subject, int instances) {
    return subject.services().stream()
        .filter(each -> service == null || Names.same(service, each.name()))
        .filter(
            each ->
                !(fault instanceof InstanceFault own
                    && own.needsSubscription()
                    && each.workQueues().isEmpty()))
        .filter(
            each ->
                !targetsAmong(Objects.requireNonNullElse(each.instances(), instances)).isEmpty())
        .limit(fault instanceof StackFault ? 1 : Long.MAX_VALUE)
        .toList();
  }

  /** What it needs and the subject does not offer, as a sentence. */
  public Optional<String> missingFrom(Subject subject, int instances) {
    if (servicesOf(subject, instances).isEmpty()) {
      return Optional.of(
          "No service of the subject has "
              + (target == null ? "an instance" : target)
              + " that "
              + fault.kind()
              + " can be done to.");
    }
    if (!fault.instancesNamed().isEmpty() && !subject.file().services().isEmpty()) {
      return Optional.of(fault.kind() + " is for a subject with one service.");
    }
    return fault.missingFrom(subject);
  }
}
