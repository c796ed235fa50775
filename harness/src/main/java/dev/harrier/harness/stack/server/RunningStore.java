package dev.harrier.harness.stack.server;

import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;

/** A store's first server, started, and what controls the server that takes its writes. */
public record RunningStore(Server server, Store.Admin admin, ServerControl control) {
  public static RunningStore start(
      Store store, Platform platform, Servers servers, Resources resources) {
    String password = Credentials.password();
    Platform.Program program = platform.store(store, password);
    Store.Admin admin = store.admin(program.endpoint(), password);
    Server server = servers.start(store.program().title(), program.runner(), admin::answers);
    if (!store.alwaysStarted()) {
      resources.add(server::stop); // Only an orderly stop frees a database's shared memory.
    }
    Store.Launcher launcher =
        (other, ready) -> {
          Platform.Program next = platform.store(other, password);
          return new Store.Member(
              next.endpoint(),
              servers.start(
                  other.program().title(), next.runner(), () -> ready.test(next.endpoint())));
        };
    return new RunningStore(server, admin, admin.startOthers(server, launcher));
  }

  public StoreSpace lend(String name, Resources resources) {
    return admin.lend(name, server::isUp, resources);
  }
}
