package dev.harrier.harness.stack;

/** Stops and starts one server, whose address and data are kept. Each call waits for its result. */
public interface ServerControl {
  /** Shuts the server down in good order. Does nothing if it is down. */
  void stop();

  /** Ends the server with SIGKILL. Does nothing if it is down. */
  void kill();

  /** Starts the server and waits until it serves clients. Does nothing if it is up. */
  void start();

  /** Freezes the server with SIGSTOP. */
  void pause();

  void resume();
}
