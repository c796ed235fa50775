package dev.harrier.harness.stack;

import java.net.InetSocketAddress;

/** One Toxiproxy proxy. What is done to it applies to all its present and future connections. */
public interface ToxicProxy extends AutoCloseable {
  /** Which way bytes flow; up is from the client to the server. */
  enum Direction {
    UP,
    DOWN,
    BOTH
  }

  InetSocketAddress address();

  /**
   * Stops the flow for good: Toxiproxy can hang when a long freeze is lifted, so close it instead.
   */
  void freeze(Direction direction);

  /** Replaces the shape of both directions. {@link Toxics#NONE} restores full speed. */
  void shape(Toxics shape);

  /** Deletes the proxy, which closes its connections. May be repeated. */
  @Override
  void close();
}
