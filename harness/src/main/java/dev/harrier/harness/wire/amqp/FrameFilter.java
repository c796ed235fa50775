package dev.harrier.harness.wire.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;

/**
 * Changes whole frames on their way out of the relay. It must be added between two frames, and
 * passes everything from the first byte that is no frame. Confined to the relay's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The caller's promise is passed on.
abstract class FrameFilter extends ChannelOutboundHandlerAdapter {
  private static final int LARGEST_FRAME_BYTES = 128 << 20;

  private final ByteBuf partial = Unpooled.buffer();
  private int preambleBytes;
  private boolean finished;

  /** So many bytes pass ahead of the first frame. */
  FrameFilter(int preambleBytes) {
    this.preambleBytes = preambleBytes;
  }

  /** Writes what is to pass in the frame's place. The frame is valid only during the call. */
  abstract void filter(ByteBuf frame, ByteBuf passing);

  /** Lets all that follows this frame pass unread. */
  final void finish() {
    finished = true;
  }

  static boolean isMethod(ByteBuf frame, int method) {
    return frame.getByte(0) == FrameReader.METHOD
        && frame.readableBytes() > FrameReader.HEADER_BYTES + Integer.BYTES
        && frame.getInt(FrameReader.HEADER_BYTES) == method;
  }

  static int channelOf(ByteBuf frame) {
    return frame.getUnsignedShort(1);
  }

  @Override
  public final void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    if (finished) {
      context.write(message, promise);
      return;
    }
    ByteBuf bytes = (ByteBuf) message;
    partial.writeBytes(bytes);
    bytes.release();
    ByteBuf passing = context.alloc().buffer();
    int preamble = Math.min(preambleBytes, partial.readableBytes());
    passing.writeBytes(partial, preamble);
    preambleBytes -= preamble;
    for (int length = wholeFrame(); length > 0; length = wholeFrame()) {
      filter(partial.readSlice(length), passing);
    }
    if (finished) {
      passing.writeBytes(partial);
    }
    partial.discardSomeReadBytes();
    context.write(passing, promise);
  }

  /** The next frame's length if all of it is here, or else 0. */
  private int wholeFrame() {
    if (finished || partial.readableBytes() < FrameReader.HEADER_BYTES) {
      return 0;
    }
    long length = FrameReader.HEADER_BYTES + partial.getUnsignedInt(partial.readerIndex() + 3) + 1;
    finished =
        !FrameReader.isFrameType(partial.getByte(partial.readerIndex()))
            || length > LARGEST_FRAME_BYTES;
    return !finished && length <= partial.readableBytes() ? (int) length : 0;
  }
}
