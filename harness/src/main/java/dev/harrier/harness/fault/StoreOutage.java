package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.subject.Subject;
import java.time.Duration;
import java.util.Optional;
import redis.clients.jedis.Jedis;

/** Takes Redis or PostgreSQL away for a time. It keeps its data. */
record StoreOutage(Store store, @Default("stop") How how, @Default("0s") Duration lasts)
    implements StackFault {
  enum Store {
    REDIS,
    POSTGRES
  }

  /** In good order, with SIGKILL, or with SIGSTOP. */
  enum How {
    STOP,
    KILL,
    PAUSE
  }

  @Override
  public String target() {
    return store == Store.REDIS ? "Redis" : "PostgreSQL";
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return (store == Store.REDIS ? subject.usesRedis() : subject.usesPostgres())
        ? Optional.empty()
        : Optional.of("The subject does not use " + target() + ".");
  }

  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    // The setting lasts until the kill, and is the one under which an acknowledged write is safe.
    boolean synced = store == Store.REDIS && how == How.KILL;
    if (synced) {
      sync(stage, "always");
    }
    if (!stage.awaitTraffic(attempt.aimWithin())) {
      if (synced) {
        sync(stage, "no");
      }
      return Mark.NOTHING_FLOWING;
    }
    ServerControl server = store == Store.REDIS ? stage.stack().redis() : stage.stack().postgres();
    attempt.record(new Event.FaultLanded(attempt.number(), attempt.now()));
    try {
      switch (how) {
        case STOP -> server.stop();
        case KILL -> server.kill();
        case PAUSE -> server.pause();
      }
      Spell.sleep(lasts);
    } finally {
      server.resume();
      server.start();
    }
    attempt.expectAllToResume(attempt.now());
    return Mark.hit(
        Names.kebab(how.name()) + " under load" + (synced ? ", with appendfsync always" : ""));
  }

  private static void sync(Stage stage, String when) {
    try (Jedis redis = stage.sandbox().redis().connect()) {
      redis.configSet("appendfsync", when);
    }
  }
}
