package dev.harrier.harness.fault.store;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Choices;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.subject.Subject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes a store away for a time. It keeps its data. */
record StoreOutage(StoreName store, @Default("stop") How how, @Default("0s") Duration lasts)
    implements StackFault {
  /** A store, as a file names it. */
  @Choices(StoreName.Ids.class)
  record StoreName(Store store) {
    record Ids() implements Supplier<List<String>> {
      @Override
      public List<String> get() {
        return Stores.ALL.stream().map(Store::id).toList();
      }
    }

    static StoreName parse(String text) {
      return new StoreName(Stores.named(text));
    }

    @Override
    public String toString() {
      return store.id();
    }
  }

  /** In good order, with SIGKILL, or with SIGSTOP. */
  enum How {
    STOP,
    KILL,
    PAUSE
  }

  @Override
  public String target() {
    return store.store().program().title();
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.stores().contains(store.store())
        ? Optional.empty()
        : Optional.of("The subject does not use " + target() + ".");
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    StoreSpace space =
        requireNonNull(injection.brokers().sandbox().spaces().get(store.store().id()));
    // The setting lasts until the kill, after which the server starts with its usual one.
    Optional<String> synced = how == How.KILL ? space.syncWrites(true) : Optional.empty();
    if (!injection.awaitTraffic()) {
      synced.ifPresent(setting -> space.syncWrites(false));
      return FaultResult.NOTHING_FLOWING;
    }
    ServerControl server = injection.brokers().stack().store(store.store().id());
    injection.landed(injection.now());
    try {
      switch (how) {
        case STOP -> server.stop();
        case KILL -> server.kill();
        case PAUSE -> server.pause();
      }
      TimedFault.sleep(lasts);
    } finally {
      server.resume();
      server.start();
    }
    injection.expectAllToResume(injection.now());
    return FaultResult.hit(
        Names.kebab(how.name()) + " under load" + synced.map(", with "::concat).orElse(""));
  }
}
