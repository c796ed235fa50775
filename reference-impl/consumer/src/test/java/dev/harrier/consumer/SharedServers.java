package dev.harrier.consumer;

import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.postgres.PostgresStore;

/** The tests' servers, for tests of internal packages. */
public final class SharedServers {
  private SharedServers() {}

  public static Sandbox openSandboxWithPostgres() {
    return Rig.stack().openSandbox(PostgresStore.ID);
  }
}
