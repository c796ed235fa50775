package dev.harrier.harness.wire.login;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;

/**
 * Stands on one connection's socket to its server, so the relay's tracker sees the login as the
 * client does. Confined to the relay's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in channelInactive.
abstract class LoginHandler extends ChannelDuplexHandler {
  private static final int LARGEST_MESSAGE_BYTES = 128 << 20;

  /** What a subclass writes to these two is sent on. */
  final ByteBuf toServer = Unpooled.buffer();

  final ByteBuf toClient = Unpooled.buffer();
  private final ByteBuf fromClient = Unpooled.buffer();
  private final ByteBuf fromServer = Unpooled.buffer();

  /** Takes the client's next message, or tells that not all of it is here. */
  abstract boolean takeFromClient(ByteBuf bytes);

  abstract boolean takeFromServer(ByteBuf bytes);

  @Override
  public final void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    take(context, (ByteBuf) message, true);
    context.write(drain(toServer), promise);
    answer(context);
  }

  @Override
  public final void channelRead(ChannelHandlerContext context, Object message) {
    take(context, (ByteBuf) message, false);
    if (toServer.isReadable()) {
      context.writeAndFlush(drain(toServer));
    }
    answer(context);
  }

  /** Bytes that are not the protocol end the connection, as they would at the server. */
  private void take(ChannelHandlerContext context, ByteBuf bytes, boolean isClient) {
    ByteBuf waiting = isClient ? fromClient : fromServer;
    waiting.writeBytes(bytes);
    bytes.release();
    try {
      boolean taken = true;
      while (taken && waiting.isReadable()) {
        taken = isClient ? takeFromClient(waiting) : takeFromServer(waiting);
      }
      waiting.discardSomeReadBytes();
      if (waiting.readableBytes() > LARGEST_MESSAGE_BYTES) {
        context.close();
      }
    } catch (RuntimeException unreadable) {
      context.close();
    }
  }

  private void answer(ChannelHandlerContext context) {
    if (toClient.isReadable()) {
      context.fireChannelRead(drain(toClient));
    }
  }

  private static ByteBuf drain(ByteBuf buffer) {
    ByteBuf copy = buffer.copy();
    buffer.clear();
    return copy;
  }
}
