package dev.harrier.consumer.internal.link;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultSaslConfig;
import com.rabbitmq.client.impl.ForgivingExceptionHandler;
import com.rabbitmq.client.impl.FrameHandlerFactory;
import com.rabbitmq.client.impl.SocketFrameHandler;
import dev.harrier.consumer.internal.settings.Endpoint;
import dev.harrier.consumer.internal.settings.HostLookup;
import dev.harrier.consumer.internal.settings.Node;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;

/** Opens one connection over a socket that the library can watch and close. */
final class Dialer extends ConnectionFactory {
  private static final int CONNECT_MILLIS = 2000;
  private static final int HANDSHAKE_MILLIS = 6000;
  private static final int RPC_MILLIS = 10_000;

  /** The most that a broker allows. A lower limit would end the connection on each delivery. */
  private static final int LARGEST_BODY = 512 * 1024 * 1024 + 1;

  private final WatchedSocket socket = new WatchedSocket();
  private final Endpoint endpoint;
  private final Node node;

  Dialer(Endpoint endpoint, Node node) {
    this.endpoint = endpoint;
    this.node = node;
  }

  AmqpConnection dial(String name) {
    setUsername(node.user());
    setPassword(node.password());
    setVirtualHost(node.vhost());
    setSaslConfig(endpoint.external() ? DefaultSaslConfig.EXTERNAL : DefaultSaslConfig.PLAIN);
    setRequestedHeartbeat((int) endpoint.heartbeat().toSeconds());
    setHandshakeTimeout(HANDSHAKE_MILLIS);
    setChannelRpcTimeout(RPC_MILLIS);
    setChannelShouldCheckRpcResponseType(true);
    setMaxInboundMessageBodySize(LARGEST_BODY);
    setAutomaticRecoveryEnabled(false);
    setThreadFactory(Threads.named("amqp"));
    // The library's callbacks only queue their work, so a pool would only add a thread switch.
    setSharedExecutor(new InlineExecutor());
    setExceptionHandler(
        new ForgivingExceptionHandler() {
          @Override
          public void handleUnexpectedConnectionDriverException(Connection lost, Throwable cause) {
            // The connector reports the loss once, with this cause.
          }
        });
    try {
      Connection connection =
          newConnection(List.of(new com.rabbitmq.client.Address(node.host(), node.port())), name);
      return new AmqpConnection(connection, socket, endpoint, node);
    } catch (IOException | TimeoutException | RuntimeException e) {
      socket.sever();
      throw AmqpErrors.explain("connect to " + node, e);
    }
  }

  @Override
  protected com.rabbitmq.client.AddressResolver createAddressResolver(
      List<com.rabbitmq.client.Address> addresses) {
    return () -> addresses;
  }

  @Override
  protected synchronized FrameHandlerFactory createFrameHandlerFactory() {
    return (address, name) -> {
      // A name may stand for several nodes, and each attempt picks one anew.
      List<InetAddress> hosts = HostLookup.addressesOf(node.host());
      List<InetAddress> alike =
          hosts.stream().filter(h -> h.getClass() == hosts.get(0).getClass()).toList();
      InetAddress host = alike.get(ThreadLocalRandom.current().nextInt(alike.size()));
      socket.setTcpNoDelay(true);
      socket.connect(new InetSocketAddress(host, node.port()), CONNECT_MILLIS);
      socket.setSoTimeout(HANDSHAKE_MILLIS);
      return new SocketFrameHandler(
          node.tls() ? endpoint.tls().secure(socket, node.host(), node.port()) : socket);
    };
  }
}
