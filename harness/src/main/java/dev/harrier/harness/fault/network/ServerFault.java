package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.wire.Network;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fault on an instance's way to the broker, or to one of its stores or dependencies. */
interface ServerFault extends InstanceFault {
  /** Null for the broker. */
  @Nullable String server();

  FaultResult inject(Instance target, Network network, Injection injection)
      throws InterruptedException;

  @Override
  default Optional<String> missingFrom(Subject subject) {
    String server = server();
    return server == null
            || Stream.concat(
                    subject.stores().stream().map(Store::id),
                    subject.file().dependencies().keySet().stream())
                .anyMatch(server::equalsIgnoreCase)
        ? Optional.empty()
        : Optional.of("The subject has no store or dependency " + Names.quote(server) + ".");
  }

  /** Work in flight proves a connection to the broker, but not one to another server. */
  @Override
  default FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    String server = server();
    if (server == null) {
      return inject(target, target.broker().network(), injection);
    }
    Network network = target.dependencies().networkTo(server.toLowerCase(Locale.ROOT));
    long before = network.disturbed();
    FaultResult result = inject(target, network, injection);
    return !result.hit() || network.disturbed() > before
        ? result
        : FaultResult.miss("the target had no connection to " + server + ", and tried none");
  }

  /** What the fault did, for its evidence. */
  default String naming(String what) {
    return server() == null ? what : server() + ": " + what;
  }
}
