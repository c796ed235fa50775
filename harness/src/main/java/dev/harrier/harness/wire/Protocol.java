package dev.harrier.harness.wire;

import dev.harrier.harness.stack.ToxicProxy;
import io.netty.buffer.ByteBuf;

/** What the relay knows of the bytes on a link. All calls come on the relay's thread. */
public interface Protocol {
  /** Begins to follow a new connection. */
  Tracker track(Pipe pipe);

  /** What steps and faults call the server. */
  default String server() {
    return "rabbitmq";
  }

  /** Cuts one connection's bytes into exchanges, and records what they mean. */
  interface Tracker {
    /**
     * Looks at bytes without changing them, and returns how many may pass. It gives less than all
     * only if the pipe has stopped, and is then offered the rest again. What it cannot read passes.
     */
    int scan(boolean fromClient, ByteBuf bytes);

    /** Whether the connection is subscribed to a work queue. */
    default boolean consumes() {
      return false;
    }

    /** Whether one side may still send after the other has shut its output. */
    default boolean allowsHalfClose() {
      return true;
    }

    /** The connection has been dropped silently. */
    default void cutOff(ToxicProxy.Direction direction) {}

    default void ended(String why) {}
  }
}
