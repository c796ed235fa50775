package dev.harrier.harness.wire.amqp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;

/**
 * Keeps the broker's confirms from a client, and lets every other frame through. It must be added
 * between two frames. Confined to the relay's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The caller's promise is passed on.
final class ConfirmFilter extends ChannelOutboundHandlerAdapter {
  private final ByteBuf partial = Unpooled.buffer();
  private boolean lifted;
  private int withheld;

  /** Lets later confirms through, and returns how many were withheld. Those never come. */
  int lift() {
    lifted = true;
    return withheld;
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    ByteBuf bytes = (ByteBuf) message;
    partial.writeBytes(bytes);
    bytes.release();
    ByteBuf passing = context.alloc().buffer();
    for (int length = wholeFrame(); length > 0; length = wholeFrame()) {
      int start = partial.readerIndex();
      if (!lifted
          && partial.getByte(start) == FrameReader.METHOD
          && partial.getInt(start + FrameReader.HEADER_BYTES) == Method.ACK) {
        withheld++;
        partial.skipBytes(length);
      } else {
        passing.writeBytes(partial, length);
      }
    }
    partial.discardReadBytes();
    context.write(passing, promise);
  }

  /** The next frame's length if all of it is here, or else 0. */
  private int wholeFrame() {
    if (partial.readableBytes() < FrameReader.HEADER_BYTES) {
      return 0;
    }
    long length = FrameReader.HEADER_BYTES + partial.getUnsignedInt(partial.readerIndex() + 3) + 1;
    return length <= partial.readableBytes() ? (int) length : 0;
  }
}
