package dev.harrier.harness.fault.store;

import dev.harrier.harness.input.Plugin;
import java.util.List;

/** The faults on stores. */
public final class StoreFaults implements Plugin {
  @Override
  public List<Class<? extends Record>> records() {
    return List.of(StoreOutage.class, RedisFailover.class, ExpirePresence.class);
  }
}
