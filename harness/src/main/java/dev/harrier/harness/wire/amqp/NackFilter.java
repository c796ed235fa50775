package dev.harrier.harness.wire.amqp;

import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;

/** Turns the broker's confirm of a chosen publish into a nack. */
final class NackFilter extends FrameFilter {
  private static final int TAG_AT = FrameReader.HEADER_BYTES + Integer.BYTES;
  private static final int MULTIPLE_AT = TAG_AT + Long.BYTES;

  private record Publish(int channel, long sequence) {}

  private final List<Publish> chosen = new ArrayList<>();

  NackFilter() {
    super(0);
  }

  void nack(int channel, long sequence) {
    chosen.add(new Publish(channel, sequence));
  }

  /** A confirm of several publishes becomes a nack of them all, which a broker may also send. */
  @Override
  void filter(ByteBuf frame, ByteBuf passing) {
    if (!chosen.isEmpty() && isMethod(frame, Method.ACK)) {
      long tag = frame.getLong(TAG_AT);
      boolean multiple = frame.getBoolean(MULTIPLE_AT);
      if (chosen.removeIf(
          each ->
              each.channel() == channelOf(frame)
                  && (each.sequence() == tag || (multiple && each.sequence() < tag)))) {
        frame.setInt(FrameReader.HEADER_BYTES, Method.NACK);
      }
    }
    passing.writeBytes(frame);
  }
}
