package dev.harrier.harness.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Header;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.reports.suite.Sweep;
import dev.harrier.reports.summary.Hardware;
import dev.harrier.reports.summary.ShortenedTimer;
import dev.harrier.reports.summary.StackInfo;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes a run for the head of its ledger: what, where, and on which terms. */
public final class Provenance {
  private Provenance() {}

  public static String harrierVersion() {
    Properties pom = new Properties();
    try (InputStream in =
        Provenance.class.getResourceAsStream(
            "/META-INF/maven/dev.harrier/harrier-harness/pom.properties")) {
      if (in != null) {
        pom.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pom.getProperty("version", "unpackaged");
  }

  static Header header(
      Plan plan, StackInfo stack, long seed, @Nullable String label, String command) {
    Scenario scenario = plan.scenario();
    Subject subject = plan.subject();

    return new Header(
        scenario.runName(),
        scenario.description(),
        subject.name(),
        subject.promisesExactlyOnce(),
        scenario.expect().limits(subject.promises()),
        settings(scenario),
        shortenedTimers(scenario, subject),
        label,
        revision(subject.folder()),
        seed,
        subject.inputs().get(0).messages().id().name(),
        System.currentTimeMillis(),
        harrierVersion(),
        Runtime.version().toString(),
        stack,
        hardware(),
        command);
  }

  static StackInfo describe(Stack stack) {
    var info = stack.info();
    return new StackInfo(
        info.kind().toString(),
        info.rabbitmq(),
        info.stores().get("Redis"),
        info.toxiproxy().isPresent() ? "toxiproxy" : "relay",
        info.nodes());
  }

  /** What a reader of the figures should know about the terms of the run. */
  static List<String> conditions(Scenario scenario, Subject subject, Sandbox sandbox) {
    List<String> notes = new ArrayList<>();
    if (!sandbox.countLag().isZero()) {
      notes.add(
          "Queue counts came from the management API, so the timeline's lag by up to "
              + Durations.format(sandbox.countLag())
              + ".");
    }
    if (!subject.uses("work.millis")) {
      notes.add("The subject does not take ${work.millis}, so it kept its own pace.");
    }
    if (scenario.broker().loweredHeartbeat().isPresent()) {
      notes.add(
          "The broker's heartbeat was lowered, which lets a weak client recover sooner than it would in production.");
    }
    return notes;
  }

  /** The settings that a summary shows, and by which runs are comparable. */
  public static SortedMap<String, String> settings(Scenario scenario) {
    Load load = scenario.load();
    SortedMap<String, String> settings =
        new TreeMap<>(
            Map.of(
                "rate", load.rate().toString(),
                "duration", Durations.format(load.duration()),
                "size", load.size().toString(),
                "backlog", Integer.toString(load.backlog()),
                "poison", load.poison().toString(),
                "flaky", load.flaky().toString(),
                "consumers", Integer.toString(scenario.consumers()),
                "queue.type", Names.kebab(scenario.queue().type().name()),
                "work", Durations.format(scenario.work())));
    settings.putAll(load.shape());
    if (scenario.processes() != null) {
      settings.put("processes", Integer.toString(scenario.instances()));
    }
    if (scenario.sweep() != null) {
      settings.put(Sweep.NAME, scenario.name());
      settings.put(Sweep.SETTING, scenario.sweep().setting());
      settings.put(Sweep.VALUE, scenario.sweep().values().get(0));
    }
    return settings;
  }

  private static List<ShortenedTimer> shortenedTimers(Scenario scenario, Subject subject) {
    List<ShortenedTimer> timers = new ArrayList<>();
    shortened("retry delay", subject.timer(Subject.RETRY_DELAY), scenario.retryDelay())
        .ifPresent(timers::add);
    shortened("handler timeout", subject.timer(Subject.HANDLER_TIMEOUT), scenario.handlerTimeout())
        .ifPresent(timers::add);
    Optional.ofNullable(scenario.broker().config().get("consumer_timeout"))
        .ifPresent(
            millis ->
                timers.add(new ShortenedTimer("consumer timeout", "30min", millis.strip() + "ms")));
    Duration ttl = scenario.queue().ttl();
    if (ttl != null) {
      timers.add(
          new ShortenedTimer("message TTL", "the queue's own, if any", Durations.format(ttl)));
    }
    scenario
        .broker()
        .loweredHeartbeat()
        .ifPresent(
            seconds -> timers.add(new ShortenedTimer("broker heartbeat", "60s", seconds + "s")));
    subject.stores().forEach(store -> timers.addAll(store.shortenedTimers(Settings.fromSystem())));
    return timers;
  }

  private static Optional<ShortenedTimer> shortened(
      String name, Optional<Duration> own, @Nullable Duration used) {
    if (used == null) {
      return Optional.empty();
    }
    return own.filter(usual -> usual.compareTo(used) > 0)
        .map(usual -> new ShortenedTimer(name, Durations.format(usual), Durations.format(used)));
  }

  /** The commit that a folder is checked out at, or null where git cannot tell. */
  public static @Nullable String revision(Path folder) {
    try {
      Process git =
          new ProcessBuilder("git", "rev-parse", "--short=12", "HEAD")
              .directory(folder.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      String revision = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
      return revision.matches("\\p{XDigit}+") ? revision : null;
    } catch (IOException noGit) {
      return null;
    }
  }

  private static Hardware hardware() {
    return new Hardware(
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        processor(),
        Runtime.getRuntime().availableProcessors(),
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize());
  }

  private static String processor() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name") || line.startsWith("CPU part"))
          .map(line -> line.replaceFirst("^model name\\s*:", "").replaceAll("\\s+", " ").strip())
          .findFirst()
          .orElse("unknown");
    } catch (IOException notLinux) {
      return "unknown";
    }
  }
}
