package dev.harrier.harness.load;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.concurrent.ScheduledFuture;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One connection to an instance, which carries a request at a time. Confined to the relay's thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every failure ends in channelInactive.
final class HttpConnection extends SimpleChannelInboundHandler<HttpObject> {
  /** Shorter than servers' own idle limits, so that none closes as a request is written. */
  private static final long IDLE_MILLIS = 500;

  /** The status of a request that got no reply. */
  static final int NO_REPLY = 0;

  private final Channel channel;
  private final Deque<HttpConnection> idle;
  private @Nullable IntConsumer awaiting;
  private @Nullable ScheduledFuture<?> timer;
  private boolean reusable;

  /** It adds itself to {@code idle} while it can take another request. */
  HttpConnection(Channel channel, Deque<HttpConnection> idle) {
    this.channel = channel;
    this.idle = idle;
  }

  /** The listener is told once, as soon as the reply's status is known or none can come. */
  void send(FullHttpRequest request, Duration timeout, IntConsumer onStatus) {
    awaiting = onStatus;
    reusable = false;
    closeAfter(timeout.toMillis());
    channel
        .writeAndFlush(request)
        .addListener(
            written -> {
              if (!written.isSuccess()) {
                channel.close();
              }
            });
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
    if (part.decoderResult().isFailure()) {
      channel.close();
      return;
    }
    if (part instanceof HttpResponse head
        && head.status().codeClass() != HttpStatusClass.INFORMATIONAL) {
      reusable = awaiting != null && HttpUtil.isKeepAlive(head);
      tell(head.status().code());
    }
    if (part instanceof LastHttpContent && awaiting == null) {
      if (reusable && channel.isActive()) {
        reusable = false;
        idle.push(this);
        closeAfter(IDLE_MILLIS);
      } else {
        channel.close();
      }
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    idle.remove(this);
    if (timer != null) {
      timer.cancel(false);
    }
    tell(NO_REPLY);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable reset) {
    idle.remove(this);
    channel.close();
  }

  private void tell(int status) {
    IntConsumer listener = awaiting;
    awaiting = null;
    if (listener != null) {
      listener.accept(status);
    }
  }

  private void closeAfter(long millis) {
    if (timer != null) {
      timer.cancel(false);
    }
    timer =
        channel
            .eventLoop()
            .schedule(
                () -> {
                  idle.remove(this);
                  channel.close();
                },
                millis,
                TimeUnit.MILLISECONDS);
  }
}
