package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.process.Port;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpContentDecompressor;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerExpectContinueHandler;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP server on loopback that answers every call alike. It limits neither the number of
 * connections nor their idle time, since a connection that it closed would cost the caller an
 * effect.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends the connection.
final class HttpEndpoint implements AutoCloseable {
  private static final int MAX_BODY_BYTES = 16 << 20;
  private static final int MAX_HEAD_BYTES = 1 << 20;

  /** Is told of each call, on the server's one thread, before it is answered. */
  interface Listener {
    /** The body is null if it is over the limit of 16 MiB. */
    void call(HttpRequest request, @Nullable ByteBuf body);

    /** Something came that is not HTTP/1, or whose body cannot be decoded. */
    void unreadable(Throwable cause);
  }

  @SuppressWarnings("deprecation") // Its successor is missing from Netty 4.1.
  private final EventLoopGroup loop =
      new NioEventLoopGroup(1, new DefaultThreadFactory("harrier-http", true));

  private final Listener listener;
  private final byte[] reply;
  private final Channel server;

  HttpEndpoint(String reply, Listener listener) {
    this.listener = listener;
    this.reply = reply.getBytes(UTF_8);
    server =
        new ServerBootstrap()
            .group(loop)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel client) {
                    client
                        .pipeline()
                        .addLast(
                            new HttpServerCodec(MAX_HEAD_BYTES, MAX_HEAD_BYTES, 1 << 16),
                            new HttpServerExpectContinueHandler(),
                            new HttpServerKeepAliveHandler(),
                            new HttpContentDecompressor(false, MAX_BODY_BYTES * 2),
                            new Calls());
                  }
                })
            .bind(Port.loopback(0))
            .syncUninterruptibly()
            .channel();
  }

  int port() {
    return ((InetSocketAddress) server.localAddress()).getPort();
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  /** A call counts once all of it has come, whether or not the caller lives to read the answer. */
  private final class Calls extends SimpleChannelInboundHandler<HttpObject> {
    private @Nullable HttpRequest request;
    private @Nullable ByteBuf body;

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
      if (part.decoderResult().isFailure()) {
        exceptionCaught(context, part.decoderResult().cause());
        return;
      }
      if (part instanceof HttpRequest head) {
        request = head;
        body = Unpooled.buffer();
      }
      if (part instanceof HttpContent piece && body != null) {
        boolean fits = body.readableBytes() + piece.content().readableBytes() <= MAX_BODY_BYTES;
        body = fits ? body.writeBytes(piece.content()) : null;
      }
      if (part instanceof LastHttpContent && request != null) {
        listener.call(request, body);
        answer(context, request);
        request = null;
        body = null;
      }
    }

    private void answer(ChannelHandlerContext context, HttpRequest call) {
      var response =
          new DefaultFullHttpResponse(
              call.protocolVersion(), HttpResponseStatus.OK, Unpooled.wrappedBuffer(reply));
      response.headers().set("Content-Type", "application/json");
      HttpUtil.setContentLength(response, reply.length);
      HttpUtil.setKeepAlive(response, HttpUtil.isKeepAlive(call));
      context.writeAndFlush(response);
    }

    /** A caller that is killed in mid-call has had no effect, and leaves no doubt. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      if (context.channel().isActive() && !(cause instanceof IOException)) {
        listener.unreadable(cause);
      }
      context.close();
    }
  }
}
