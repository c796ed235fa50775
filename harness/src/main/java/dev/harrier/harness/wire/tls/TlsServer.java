package dev.harrier.harness.wire.tls;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The server's side of TLS, after which the relay reads plain bytes. */
public record TlsServer(SSLContext context, boolean needsClientCertificate) {
  /** The callback is given, as a sentence, the reason for each handshake that fails. */
  public void secure(Channel client, Consumer<String> onFailure) {
    SSLEngine engine = context.createSSLEngine();
    engine.setUseClientMode(false);
    engine.setNeedClientAuth(needsClientCertificate);
    var handler = new SslHandler(engine);
    handler.setHandshakeTimeoutMillis(0); // A fault may hold a handshake for any time.
    client.pipeline().addFirst(handler, new Outcome(this, onFailure));
  }

  private String explain(@Nullable Throwable cause) {
    if (cause instanceof NotSslRecordException) {
      return "Its TLS handshake failed: it spoke to the TLS port without TLS.";
    }
    String reason = cause instanceof SSLException ? cause.getMessage() : "the connection ended";
    return "Its TLS handshake failed (%s). It must trust ${tls.ca.file}%s."
        .formatted(reason, needsClientCertificate ? ", and present ${tls.cert.file}" : "");
  }

  /** Some clients finish the handshake first, and hang up if they then distrust the server. */
  @SuppressWarnings("FutureReturnValueIgnored") // A failed close ends in channelInactive.
  private static final class Outcome extends ChannelInboundHandlerAdapter {
    private final TlsServer server;
    private final Consumer<String> onFailure;
    private @Nullable Throwable failure;
    private boolean spoke;

    Outcome(TlsServer server, Consumer<String> onFailure) {
      this.server = server;
      this.onFailure = onFailure;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      spoke = true;
      context.fireChannelRead(message);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      if (event instanceof SslHandshakeCompletionEvent handshake && failure == null) {
        failure = handshake.cause();
      } else if (event instanceof SslCloseCompletionEvent close && close.isSuccess()) {
        context.close();
      }
      context.fireUserEventTriggered(event);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      if (!spoke) {
        onFailure.accept(server.explain(failure));
      }
      context.fireChannelInactive();
    }
  }
}
