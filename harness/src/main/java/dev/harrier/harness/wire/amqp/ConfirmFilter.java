package dev.harrier.harness.wire.amqp;

import io.netty.buffer.ByteBuf;

/** Keeps the broker's confirms from a client, and lets every other frame through. */
final class ConfirmFilter extends FrameFilter {
  private boolean lifted;
  private int withheld;

  ConfirmFilter() {
    super(0);
  }

  /** Lets later confirms through, and returns how many were withheld. Those never come. */
  int lift() {
    lifted = true;
    return withheld;
  }

  @Override
  void filter(ByteBuf frame, ByteBuf passing) {
    if (!lifted && isMethod(frame, Method.ACK)) {
      withheld++;
    } else {
      passing.writeBytes(frame);
    }
  }
}
