package dev.harrier.harness.stack.server;

import java.nio.file.Path;

/** Runs one program, as a process or a container, any number of times in turn. */
public interface Runner extends AutoCloseable {
  /** Starts the program and does not wait for it to be ready. */
  void launch();

  boolean isAlive();

  /** Asks the program to shut down in good order. */
  void terminate();

  /** Kills whatever is left of the program, and waits for that. */
  void kill();

  void setPaused(boolean paused);

  /** The end of the program's output, for a message. */
  String outputTail();

  Path log();

  @Override
  void close();
}
