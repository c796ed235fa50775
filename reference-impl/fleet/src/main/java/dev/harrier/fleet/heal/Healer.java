package dev.harrier.fleet.heal;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.fleet.control.Commander;
import dev.harrier.fleet.control.Entry;
import dev.harrier.fleet.control.Fleet;
import dev.harrier.fleet.control.Instance;
import dev.harrier.fleet.control.Outcome;
import dev.harrier.fleet.control.Refusal;
import dev.harrier.fleet.control.Signature;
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
  /** Longer than a presence record lasts, so that every live instance is listed again. */
  private static final Duration AFTER_OUTAGE = Duration.ofSeconds(5);

  private static final Duration STUCK_DRAIN = Duration.ofSeconds(2);
  private static final String OPERATOR = "healer";

  private record Alert(String name, @Nullable String instance) {}

  /** A replacement that is on its way. */
  private record Cure(
      Trouble trouble, Turn turn, Process command, Set<String> before, Duration deadline) {}

  private final Fleet fleet;
  private final String group;
  private final Remedy remedy;
  private final Examiner examiner;
  private final Consumer<String> log;
  private final AtomicReference<@Nullable Alert> alert = new AtomicReference<>();
  private @Nullable Cure cure;
  private @Nullable Duration blindUntil;
  private @Nullable Duration dryUntil;
  private String lastSaid = "";

  /** Processes that were asked for and never showed. They may be running all the same. */
  private int unaccounted;

  public Healer(Fleet fleet, String group, Rules rules, Remedy remedy, Consumer<String> log) {
    this.fleet = fleet;
    this.group = group;
    this.remedy = remedy;
    this.log = log;
    examiner = new Examiner(rules, fleet::tookLeave);
  }

  public String group() {
    return group;
  }

  /** Asks for one more process at the next step, and for the named instance's retirement. */
  public void alert(String name, @Nullable String instance) {
    alert.set(new Alert(name, instance));
  }

  /** One look, and whatever it calls for. {@code now} is on any monotonic clock. */
  public void step(Duration now) throws InterruptedException {
    Alert asked = alert.getAndSet(null);
    try {
      List<Instance> instances = fleet.snapshot().group(group);
      if (blindUntil != null && now.compareTo(blindUntil) < 0) {
        say("Redis is back. Waiting for the instances to be listed again.");
        return;
      }
      Optional<Trouble> trouble =
          examiner.examine(instances, now).or(() -> trouble(asked, instances));
      if (cure != null) {
        follow(cure, instances, now);
      } else if (instances.isEmpty()) {
        say(
            "No instance of "
                + group
                + " is listed. They may only be cut off from Redis, so nothing is done.");
      } else if (trouble.isPresent()) {
        begin(trouble.get(), instances, now);
      } else {
        say(
            "Watching "
                + group
                + ": "
                + instances.stream().filter(Instance::serves).count()
                + " consuming.");
      }
    } catch (UnavailableException e) {
      examiner.forget();
      blindUntil = now.plus(AFTER_OUTAGE);
      say("The fleet cannot be seen, so nothing is done. " + e.getMessage());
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
    return named != null && !named.serves()
        ? Optional.empty()
        : Optional.of(new Trouble("the alert " + alert.name() + " is firing", named, false));
  }

  private void begin(Trouble trouble, List<Instance> instances, Duration now) {
    int wanted = Math.max(remedy.floor(), examiner.processes()) + unaccounted + 1;
    List<String> command = remedy.commandFor(group, wanted);
    Turn turn = new Turn(fleet.redis(), group);
    if (wanted > remedy.ceiling()) {
      if (say(
              "There is trouble, but "
                  + group
                  + " is at its ceiling of "
                  + remedy.ceiling()
                  + " processes.")
          && !remedy.dryRun()) {
        audit("at the ceiling", trouble);
      }
    } else if (remedy.dryRun()) {
      if (dryUntil == null || now.compareTo(dryUntil) >= 0) {
        dryUntil = now.plus(remedy.cooldown());
        Instance sick = trouble.sick();
        log.accept(
            "Dry run: "
                + trouble.reason()
                + ". Would run "
                + command
                + (sick == null
                    ? "."
                    : ", then " + remedy.retirement().text() + " " + sick.name() + "."));
      }
    } else if (!turn.hold(remedy.onlineWithin().plus(remedy.cooldown()))) {
      say("There is trouble, but another healer is acting or the cooldown has not passed.");
    } else {
      audit("start a replacement", trouble);
      say("Starting a replacement: " + trouble.reason() + ".");
      Set<String> before =
          instances.stream()
              .filter(each -> each.goal().isSubscribed())
              .map(Instance::run)
              .collect(Collectors.toSet());
      try {
        Process process = new ProcessBuilder(command).inheritIO().start();
        cure = new Cure(trouble, turn, process, before, now.plus(remedy.onlineWithin()));
      } catch (IOException e) {
        end(turn, trouble, Secrets.hide("the command did not start: " + e.getMessage()));
      }
    }
  }

  private void follow(Cure present, List<Instance> instances, Duration now)
      throws InterruptedException {
    Trouble trouble = present.trouble();
    Duration left = present.deadline().minus(now);
    Process command = present.command();
    Optional<Instance> replacement =
        instances.stream()
            .filter(each -> !present.before().contains(each.run()) && examiner.isWell(each))
            .findFirst();
    if (!present.turn().hold(remedy.cooldown().plus(left.isNegative() ? Duration.ZERO : left))) {
      cure = null;
      say("Another healer has taken over.");
    } else if (replacement.isPresent()) {
      unaccounted = 0;
      end(present.turn(), trouble, replacement.get().name() + " is online" + retire(trouble));
    } else if (!command.isAlive() && command.exitValue() != 0) {
      end(present.turn(), trouble, "the command failed with exit code " + command.exitValue());
    } else if (left.isNegative()) {
      command.destroy();
      unaccounted++;
      end(present.turn(), trouble, "no replacement came online in time");
    }
  }

  private String retire(Trouble trouble) throws InterruptedException {
    Instance sick = trouble.sick();
    if (sick == null) {
      return "";
    }
    examiner.forget(sick);
    Commander commander = new Commander(fleet, signature(trouble), false, Duration.ZERO);
    try {
      Outcome outcome =
          commander.retire(
              remedy.retirement(), sick, trouble.stuck() ? STUCK_DRAIN : Duration.ZERO);
      return ", and "
          + sick.name()
          + (outcome.acknowledged() ? " is draining" : " has not answered");
    } catch (Refusal e) {
      return ", but " + sick.name() + " is its queue's last consumer and stays";
    }
  }

  private void end(Turn turn, Trouble trouble, String outcome) {
    cure = null;
    say("Cooling down: " + outcome + ".");
    turn.hold(remedy.cooldown());
    audit(outcome, trouble);
  }

  private void audit(String what, Trouble trouble) {
    fleet.note(Entry.of("group " + group, what, signature(trouble)));
  }

  private static Signature signature(Trouble trouble) {
    return new Signature(OPERATOR, "%.500s".formatted(trouble.reason()));
  }

  /** Says each thing once while it lasts, and returns whether it was news. */
  private boolean say(String line) {
    boolean news = !line.equals(lastSaid);
    lastSaid = line;
    if (news) {
      log.accept(line);
    }
    return news;
  }
}
