package dev.harrier.harness.stack.store.redis;

import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;
import java.util.function.BooleanSupplier;

/** Lends out the numbered databases of a primary that can change. */
final class SentinelAdmin extends RedisAdmin {
  private final SentinelGroup group;

  SentinelAdmin(SentinelGroup group) {
    super(database -> new SentinelSpace(group, database));
    this.group = group;
  }

  /** The first server must answer at its own address, also when it comes back as a replica. */
  @Override
  public boolean answers() {
    return group.firstAnswers();
  }

  @Override
  public ServerControl startOthers(ServerControl first, Store.Launcher launcher) {
    group.assemble(first, launcher);
    return group;
  }

  @Override
  public StoreSpace lend(String name, BooleanSupplier serverIsUp, Resources resources) {
    group.finishFailover(); // An earlier run may have been cut short in the middle of one.
    return super.lend(name, serverIsUp, resources);
  }
}
