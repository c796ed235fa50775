package dev.harrier.fleet.heal;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.fleet.control.Attribution;
import dev.harrier.fleet.control.AuditEntry;
import dev.harrier.fleet.control.CommandResult;
import dev.harrier.fleet.control.Commander;
import dev.harrier.fleet.control.ErrorText;
import dev.harrier.fleet.control.Fleet;
import dev.harrier.fleet.control.Instance;
import dev.harrier.fleet.control.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks after one group. One thread calls {@link #step} at intervals; any may call {@link #alert}.
 */
public final class Healer {
  private static final Duration STUCK_DRAIN = Duration.ofSeconds(2);
  private static final String OPERATOR = "healer";

  private record Alert(String name, @Nullable String instance) {}

  /** A replacement that is on its way. */
  private record Replacement(
      Trouble trouble, HealerLock lock, Process command, Set<String> before, Duration deadline) {}

  private final Fleet fleet;
  private final String group;
  private final HealingPolicy policy;
  private final TroubleDetector detector;
  private final Consumer<String> log;
  private final AtomicReference<@Nullable Alert> alert = new AtomicReference<>();
  private @Nullable Replacement replacing;
  private @Nullable Duration waitUntil;
  private @Nullable Duration dryUntil;
  private String lastSaid = "";

  /** Processes that were asked for and never showed. They may be running all the same. */
  private int unaccounted;

  public Healer(
      Fleet fleet, String group, Thresholds limits, HealingPolicy policy, Consumer<String> log) {
    this.fleet = fleet;
    this.group = group;
    this.policy = policy;
    this.log = log;
    detector = new TroubleDetector(limits, fleet::announcedStop);
  }

  public String group() {
    return group;
  }

  /** Asks for one more process at the next step, and for the named instance's retirement. */
  public void alert(String name, @Nullable String instance) {
    alert.set(new Alert(name, instance));
  }

  /** Takes one sample, and acts on it. {@code now} is on any monotonic clock. */
  public void step(Duration now) throws InterruptedException {
    Alert asked = alert.getAndSet(null);
    try {
      List<Instance> instances = fleet.snapshot().group(group);
      if (waitUntil != null && now.compareTo(waitUntil) < 0) {
        say("Redis is back. Waiting for the instances to be listed again.");
        return;
      }
      Optional<Trouble> trouble =
          detector.examine(instances, now).or(() -> trouble(asked, instances));
      if (replacing != null) {
        follow(replacing, instances, now);
      } else if (instances.isEmpty()) {
        say(
            "No instance of %s is listed. They may only be cut off from Redis, so nothing is done."
                .formatted(group));
      } else if (trouble.isPresent()) {
        begin(trouble.get(), instances, now);
      } else {
        long consuming = instances.stream().filter(Instance::serves).count();
        say("Watching " + group + ": " + consuming + " consuming.");
      }
    } catch (UnavailableException e) {
      detector.forget();
      waitUntil = now.plus(Fleet.RELISTED_WITHIN);
      say("The fleet cannot be seen, so nothing is done. " + ErrorText.describe(e));
    }
  }

  private static Optional<Trouble> trouble(@Nullable Alert alert, List<Instance> instances) {
    if (alert == null) {
      return Optional.empty();
    }
    Instance named =
        instances.stream()
            .filter(each -> each.name().equals(alert.instance()))
            .findAny()
            .orElse(null);
    // Alertmanager repeats itself, and an instance that was retired needs no second replacement.
    return named != null && !named.hasWork()
        ? Optional.empty()
        : Optional.of(new Trouble("the alert " + alert.name() + " is firing", named, false));
  }

  private void begin(Trouble trouble, List<Instance> instances, Duration now) {
    int wanted = Math.max(policy.floor(), detector.processes()) + unaccounted + 1;
    List<String> command = policy.commandFor(group, wanted);
    HealerLock lock = new HealerLock(fleet.redis(), group);
    if (wanted > policy.ceiling()) {
      String line = "There is trouble, but %s is at its ceiling of %s processes.";
      if (say(line.formatted(group, policy.ceiling())) && !policy.dryRun()) {
        audit("at the ceiling", trouble);
      }
    } else if (policy.dryRun()) {
      if (dryUntil == null || now.compareTo(dryUntil) >= 0) {
        dryUntil = now.plus(policy.cooldown());
        Instance sick = trouble.sick();
        String then =
            sick == null ? "" : ", then " + policy.retirement().text() + " " + sick.name();
        log.accept("Dry run: " + trouble.reason() + ". Would run " + command + then + ".");
      }
    } else if (!lock.hold(policy.onlineWithin().plus(policy.cooldown()))) {
      say("There is trouble, but another healer is acting or the cooldown has not passed.");
    } else {
      audit("start a replacement", trouble);
      say("Starting a replacement: " + trouble.reason() + ".");
      Set<String> before =
          instances.stream()
              .filter(Instance::hasWork)
              .map(Instance::run)
              .collect(Collectors.toSet());
      try {
        Process process = new ProcessBuilder(command).inheritIO().start();
        replacing =
            new Replacement(trouble, lock, process, before, now.plus(policy.onlineWithin()));
      } catch (IOException e) {
        end(lock, trouble, Secrets.hide("the command did not start: " + e.getMessage()));
      }
    }
  }

  private void follow(Replacement present, List<Instance> instances, Duration now)
      throws InterruptedException {
    Trouble trouble = present.trouble();
    Duration left = present.deadline().minus(now);
    Process command = present.command();
    Optional<Instance> replacement =
        instances.stream()
            .filter(each -> !present.before().contains(each.run()) && detector.isWell(each))
            .findFirst();
    if (!present.lock().hold(policy.cooldown().plus(left.isNegative() ? Duration.ZERO : left))) {
      replacing = null;
      say("Another healer has taken over.");
    } else if (replacement.isPresent()) {
      unaccounted = 0;
      end(present.lock(), trouble, replacement.get().name() + " is online" + retire(trouble));
    } else if (!command.isAlive() && command.exitValue() != 0) {
      end(present.lock(), trouble, "the command failed with exit code " + command.exitValue());
    } else if (left.isNegative()) {
      command.destroy();
      unaccounted++;
      end(present.lock(), trouble, "no replacement came online in time");
    }
  }

  private String retire(Trouble trouble) throws InterruptedException {
    Instance sick = trouble.sick();
    if (sick == null) {
      return "";
    }
    detector.forget(sick);
    Commander commander = new Commander(fleet, attribution(trouble), false, Duration.ZERO);
    try {
      CommandResult outcome =
          commander.retire(
              policy.retirement(), sick, trouble.stuck() ? STUCK_DRAIN : Duration.ZERO);
      return ", and "
          + sick.name()
          + (outcome.acknowledged() ? " is draining" : " has not answered");
    } catch (Refusal e) {
      return ", but " + sick.name() + " is its queue's last consumer and stays";
    }
  }

  private void end(HealerLock lock, Trouble trouble, String outcome) {
    replacing = null;
    say("Cooling down: " + outcome + ".");
    lock.hold(policy.cooldown());
    audit(outcome, trouble);
  }

  private void audit(String what, Trouble trouble) {
    fleet.auditLog().add(AuditEntry.of("group " + group, what, attribution(trouble)));
  }

  private static Attribution attribution(Trouble trouble) {
    return new Attribution(OPERATOR, "%.500s".formatted(trouble.reason()));
  }

  /** Logs a line unless it repeats the last one, and returns whether it did. */
  private boolean say(String line) {
    boolean news = !line.equals(lastSaid);
    lastSaid = line;
    if (news) {
      log.accept(line);
    }
    return news;
  }
}
