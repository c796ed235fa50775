package dev.harrier.harness.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.impl.AMQImpl;
import com.rabbitmq.client.impl.Method;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Sandbox;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a producer and the broker, and keeps what it publishes. The broker answers all
 * else, and confirms each publish, but gets it without its route. So no queue takes it, and its
 * exchange need not exist. Each direction of a connection has a thread.
 */
final class PublishCapture implements AutoCloseable {
  private static final byte[] AMQP_0_9_1 = {'A', 'M', 'Q', 'P', 0, 0, 9, 1};
  private static final int MAX_MESSAGES = 1_000;
  private static final int MAX_BODY_BYTES = 16 << 20;
  private static final Duration LAST_BYTES = Duration.ofSeconds(5);

  private final Sandbox sandbox;
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final List<Sample> samples = new CopyOnWriteArrayList<>();
  private volatile String currentId = "";
  private volatile @Nullable String problem;

  /** A publish whose frames are still coming. */
  private static final class Partial {
    final AMQP.Basic.Publish method;
    final StringBuilder body = new StringBuilder();
    AMQP.@Nullable BasicProperties properties;

    Partial(AMQP.Basic.Publish method) {
      this.method = method;
    }
  }

  PublishCapture(Sandbox sandbox) throws IOException {
    this.sandbox = sandbox;
    inBackground(this::accept);
  }

  InetSocketAddress address() {
    return new InetSocketAddress(
        listener.getInetAddress().getHostAddress(), listener.getLocalPort());
  }

  /** Forgets what has been captured, before a producer starts with this id. */
  void expect(String id) {
    currentId = id;
    samples.clear();
  }

  /** Why a connection was cut off, if one was. */
  void requireReadable() throws UnusableSample {
    String why = problem;
    if (why != null) {
      throw new UnusableSample(why);
    }
  }

  /** All that was published, once the producer has gone. */
  List<Sample> awaitSamples() throws InterruptedException, UnusableSample {
    Poll.until(sockets::isEmpty, LAST_BYTES);
    requireReadable();
    return List.copyOf(samples);
  }

  private void accept() throws IOException {
    while (true) {
      Socket producer = listener.accept();
      sockets.add(producer);
      inBackground(() -> serve(producer));
    }
  }

  private void serve(Socket producer) throws IOException {
    InetSocketAddress node = sandbox.amqpNodes().get(0).address();
    try (producer;
        Socket broker = new Socket(node.getHostString(), node.getPort())) {
      producer.setTcpNoDelay(true);
      broker.setTcpNoDelay(true);
      inBackground(
          () -> {
            broker.getInputStream().transferTo(producer.getOutputStream());
            producer.shutdownOutput();
          });
      forward(
          new DataInputStream(new BufferedInputStream(producer.getInputStream())),
          new DataOutputStream(new BufferedOutputStream(broker.getOutputStream())));
    } catch (UnusableSample e) {
      problem = e.getMessage();
    } finally {
      sockets.remove(producer);
    }
  }

  /** Ends with an exception when the producer closes its connection. */
  private void forward(DataInputStream in, DataOutputStream out)
      throws IOException, UnusableSample {
    byte[] greeting = new byte[AMQP_0_9_1.length];
    in.readFully(greeting);
    require(Arrays.equals(greeting, AMQP_0_9_1), "does not speak plain AMQP 0-9-1");
    out.write(greeting);
    Map<Integer, Partial> partials = new HashMap<>();
    while (true) {
      out.flush();
      int type = in.readUnsignedByte();
      int channel = in.readUnsignedShort();
      int size = in.readInt();
      require(size >= 0 && size <= MAX_BODY_BYTES, "sent a frame of over 16MiB");
      byte[] payload = new byte[size];
      in.readFully(payload);
      int end = in.readUnsignedByte();
      payload = observe(type, channel, payload, partials);
      out.writeByte(type);
      out.writeShort(channel);
      out.writeInt(payload.length);
      out.write(payload);
      out.writeByte(end);
    }
  }

  /** Returns the payload to pass on. */
  private byte[] observe(int type, int channel, byte[] payload, Map<Integer, Partial> partials)
      throws IOException, UnusableSample {
    var fields = new DataInputStream(new ByteArrayInputStream(payload));
    if (type == AMQP.FRAME_METHOD) {
      Method method = AMQImpl.readMethodFrom(fields);
      if (method instanceof AMQP.Basic.Publish publish) {
        partials.put(channel, new Partial(publish));
        return new AMQImpl.Basic.Publish(0, "", "", false, false).toFrame(channel).getPayload();
      }
      provideWhatItLooksFor(method);
      return payload;
    }
    Partial partial = partials.get(channel);
    if (partial == null) {
      return payload;
    }
    if (type == AMQP.FRAME_HEADER) {
      partial.properties = (AMQP.BasicProperties) AMQImpl.readContentHeaderFrom(fields);
      require(partial.properties.getBodySize() <= MAX_BODY_BYTES, "published a body of over 16MiB");
    } else if (type == AMQP.FRAME_BODY) {
      partial.body.append(new String(payload, ISO_8859_1));
    }
    AMQP.BasicProperties properties = partial.properties;
    if (properties != null && partial.body.length() >= properties.getBodySize()) {
      partials.remove(channel);
      require(samples.size() < MAX_MESSAGES, "published over 1,000 messages, where one is needed");
      samples.add(
          new Sample(
              currentId,
              Instant.now(),
              partial.method.getExchange(),
              partial.method.getRoutingKey(),
              properties,
              partial.body.toString()));
    }
    return payload;
  }

  /** A producer may check for what the service declares, and the service is not running yet. */
  private void provideWhatItLooksFor(Method method) throws IOException {
    if (method instanceof AMQP.Exchange.Declare exchange && exchange.getPassive()) {
      if (!sandbox.exchanges().contains(exchange.getExchange())) {
        declare(channel -> channel.exchangeDeclare(exchange.getExchange(), "topic", true));
      }
    } else if (method instanceof AMQP.Queue.Declare queue
        && queue.getPassive()
        && sandbox.queues().stream().noneMatch(each -> each.name().equals(queue.getQueue()))) {
      declare(channel -> channel.queueDeclare(queue.getQueue(), true, false, false, null));
    }
  }

  private interface Declaration {
    void makeOn(Channel channel) throws IOException;
  }

  private void declare(Declaration declaration) throws IOException {
    try (Connection connection = sandbox.connectionFactory().newConnection()) {
      declaration.makeOn(connection.createChannel());
    } catch (TimeoutException e) {
      throw new IOException(e);
    }
  }

  private static void require(boolean sound, String otherwise) throws UnusableSample {
    if (!sound) {
      throw new UnusableSample("the producer " + otherwise + ".");
    }
  }

  private interface SocketLoop {
    void run() throws IOException;
  }

  private static void inBackground(SocketLoop loop) {
    Runnable untilClosed =
        () -> {
          try {
            loop.run();
          } catch (IOException closed) {
            // Each loop ends when its socket closes. A producer that this harms reports it.
          }
        };
    var thread = new Thread(untilClosed, "harrier-sample");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
