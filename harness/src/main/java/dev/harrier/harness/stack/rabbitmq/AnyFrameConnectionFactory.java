package dev.harrier.harness.stack.rabbitmq;

import com.rabbitmq.client.AddressResolver;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.impl.AMQConnection;
import com.rabbitmq.client.impl.FrameHandler;
import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeoutException;

/**
 * Its connections read frames of any size. The broker adds headers such as {@code x-death} to a
 * message, and delivers it even if they then overfill a frame. The client would end the connection
 * at that, and the harness could not account for the message.
 */
final class AnyFrameConnectionFactory extends ConnectionFactory {
  private static final int UNLIMITED = 0;

  /** Every other way to connect ends in this one. */
  @Override
  public Connection newConnection(ExecutorService executor, AddressResolver addresses, String name)
      throws IOException, TimeoutException {
    Connection connection = super.newConnection(executor, addresses, name);
    if (connection instanceof AMQConnection client) {
      try {
        FrameHandler.class
            .getMethod("setFrameMax", int.class)
            .invoke(client.getFrameHandler(), UNLIMITED);
      } catch (NoSuchMethodException olderClient) {
        // A user's build may pin a client that has neither this method nor the limit.
      } catch (ReflectiveOperationException e) {
        connection.abort();
        throw new IOException("cannot lift the client's limit on frames", e);
      }
    }
    return connection;
  }
}
