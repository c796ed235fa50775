package dev.harrier.harness.load;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import io.netty.util.concurrent.ImmediateEventExecutor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeoutException;

/**
 * One of the harness's own connections, which no fault touches and which always closes. Its
 * consumers run on the thread that reads the socket, so they must not wait for the broker.
 */
public final class DirectConnection implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 5_000;

  private final BufferedSocket socket;
  private final Channel channel;

  private DirectConnection(BufferedSocket socket, Channel channel) {
    this.socket = socket;
    this.channel = channel;
  }

  /** Connects to the first node that answers, and opens a channel. */
  public static DirectConnection open(Sandbox sandbox, String purpose) throws IOException {
    IOException failure = new IOException("no broker node answers");
    for (Endpoint node : sandbox.majorityNodes()) {
      ConnectionFactory factory = sandbox.connectionFactory(node.address());
      // A name with several addresses gets a socket for each that is tried.
      Deque<Socket> sockets = new ArrayDeque<>();
      factory.setSocketConfigurator(factory.getSocketConfigurator().andThen(sockets::add));
      factory.setSocketFactory(BufferedSocket.factory());
      factory.setSharedExecutor(ImmediateEventExecutor.INSTANCE);
      factory.setConnectionTimeout(TIMEOUT_MILLIS);
      factory.setHandshakeTimeout(2 * TIMEOUT_MILLIS);
      factory.setChannelRpcTimeout(2 * TIMEOUT_MILLIS);
      try {
        Connection connection = factory.newConnection("harrier " + purpose);
        return new DirectConnection((BufferedSocket) sockets.getLast(), connection.createChannel());
      } catch (IOException | TimeoutException | ShutdownSignalException e) {
        failure.addSuppressed(e);
        for (Socket socket : sockets) {
          socket.close();
        }
      }
    }
    throw failure;
  }

  public Channel channel() {
    return channel;
  }

  BufferedSocket socket() {
    return socket;
  }

  /** Closes in good order, or by force if the broker does not answer within a second. */
  public void closeGently() {
    channel.getConnection().abort(1_000);
    close();
  }

  /** Closes the socket, which is all that frees a thread that is stuck writing to it. */
  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
