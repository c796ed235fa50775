package dev.harrier.harness.stack.server;

import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The servers of one stack. */
public final class Servers {
  private final Resources resources;
  private final List<Server> all = new CopyOnWriteArrayList<>();
  private final List<String> reported = new CopyOnWriteArrayList<>();

  public Servers(Resources resources) {
    this.resources = resources;
  }

  /** Takes charge of a program and starts it for the first time. */
  public Server start(String name, Runner runner, BooleanSupplier ready) {
    Server server = resources.add(new Server(name, runner, ready));
    try {
      server.start();
    } catch (StackException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      server.close(); // The next run may try again, and its container has the same name.
      throw new SetupException(String.valueOf(e.getMessage()), e);
    }
    all.add(server);
    return server;
  }

  /** Notes a problem that is no server's death, and that leaves the stack as unfit as one. */
  public void report(String problem) {
    reported.add(problem);
  }

  public List<String> problems() {
    return Stream.concat(
            all.stream().flatMap(server -> server.problem().stream()), reported.stream())
        .toList();
  }

  public List<Path> logs() {
    return all.stream().map(Server::log).sorted().toList();
  }
}
