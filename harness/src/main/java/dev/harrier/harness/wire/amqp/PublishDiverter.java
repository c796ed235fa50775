package dev.harrier.harness.wire.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Sends a chosen publish to no queue. Dropping it would put the client's count of publishes out of
 * step with the broker's confirms.
 */
final class PublishDiverter extends FrameFilter {
  private static final byte[] NO_SUCH_QUEUE = "harrier.nacked".getBytes(UTF_8);

  /** A publish is chosen at its last frame, so its earlier ones wait here. */
  private static final class Unfinished {
    private final ByteBuf method;
    private final ByteBuf content = Unpooled.buffer();
    private long missingBytes;

    private Unfinished(ByteBuf frame) {
      method = Unpooled.buffer().writeBytes(frame);
    }
  }

  private final Map<Integer, Unfinished> byChannel = new HashMap<>();
  private final Set<Long> chosen = new HashSet<>();
  private long finished;

  PublishDiverter() {
    super(ProtocolHeader.HEADER_BYTES);
  }

  /** A connection's publishes count from 1, in the order of their last frames. */
  void divert(long publish) {
    chosen.add(publish);
  }

  @Override
  void filter(ByteBuf frame, ByteBuf passing) {
    int channel = channelOf(frame);
    int type = frame.getByte(0);
    int size = frame.getInt(3);
    Unfinished publish = byChannel.get(channel);
    if (publish == null) {
      if (isMethod(frame, Method.PUBLISH)) {
        byChannel.put(channel, new Unfinished(frame));
      } else {
        passing.writeBytes(frame);
      }
      return;
    }
    if (type == FrameReader.CONTENT_HEADER && size >= Integer.BYTES + Long.BYTES) {
      publish.missingBytes = frame.getLong(FrameReader.HEADER_BYTES + Integer.BYTES);
    } else {
      // Any frame but a body's is the client's mistake, and passes for the broker to refuse.
      publish.missingBytes = type == FrameReader.BODY ? publish.missingBytes - size : 0;
    }
    publish.content.writeBytes(frame);
    if (publish.missingBytes <= 0) {
      byChannel.remove(channel);
      passing.writeBytes(chosen.remove(++finished) ? unroutable(channel) : publish.method);
      passing.writeBytes(publish.content);
    }
  }

  /** To the default exchange, and not mandatory. */
  private static ByteBuf unroutable(int channel) {
    ByteBuf method =
        Unpooled.buffer()
            .writeInt(Method.PUBLISH)
            .writeShort(0)
            .writeByte(0)
            .writeByte(NO_SUCH_QUEUE.length)
            .writeBytes(NO_SUCH_QUEUE)
            .writeByte(0);
    return Unpooled.buffer()
        .writeByte(FrameReader.METHOD)
        .writeShort(channel)
        .writeInt(method.readableBytes())
        .writeBytes(method)
        .writeByte(FrameReader.FRAME_END);
  }
}
