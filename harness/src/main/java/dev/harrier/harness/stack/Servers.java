package dev.harrier.harness.stack;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** The servers of one stack. */
final class Servers {
  private final Resources resources;
  private final List<Server> all = new CopyOnWriteArrayList<>();

  Servers(Resources resources) {
    this.resources = resources;
  }

  /** Takes charge of a program and starts it for the first time. */
  Server start(String name, Runner runner, BooleanSupplier ready) {
    Server server = resources.add(new Server(name, runner, ready));
    try {
      server.start();
    } catch (StackException e) {
      throw Thread.currentThread().isInterrupted()
          ? e
          : new SetupException(String.valueOf(e.getMessage()), e);
    }
    all.add(server);
    return server;
  }

  List<String> problems() {
    return all.stream().flatMap(server -> server.problem().stream()).toList();
  }

  List<Path> logs() {
    return all.stream().map(Server::log).sorted().toList();
  }
}
