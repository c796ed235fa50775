package dev.harrier.harness.stack.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.server.Wait;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/**
 * Tries the probe on queues whose contents are known. It reads RabbitMQ's internals, so on a new
 * release it may fail, or count wrongly.
 */
final class ProbeCheck {
  private static final Duration LIMIT = Duration.ofSeconds(5);
  private static final int TIMEOUT_MILLIS = 30_000;
  private static final List<String> TYPES = List.of("classic", "quorum");
  private static final int READY = 2;

  private final RabbitMq broker;
  private final String vhost;
  private Optional<String> failure = Optional.empty();

  private ProbeCheck(RabbitMq broker) {
    this.broker = broker;
    vhost = broker.management().get("vhosts").path(0).path("name").asText();
  }

  /** What is wrong with the probe of a broker that has just started, if anything. */
  static Optional<String> failureOn(RabbitMq broker, String password) {
    try {
      // An alarm would block the check's publishes, and it makes every run inconclusive anyway.
      return hasAlarm(broker) ? Optional.empty() : new ProbeCheck(broker).run(password);
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      return Optional.of("it could not be tried: " + e);
    }
  }

  private static boolean hasAlarm(RabbitMq broker) {
    try {
      return !broker.unaskedAlarms().isEmpty();
    } catch (StackException foundAgainByTheCheck) {
      return false;
    }
  }

  private Optional<String> run(String password)
      throws IOException, TimeoutException, InterruptedException {
    Connection connection = connect(password);
    try {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      for (String type : TYPES) {
        fill(channel, type);
      }
      // A new queue may take a moment to answer.
      Wait.until(LIMIT, this::answersRightly);
      Channel cleaner = connection.createChannel();
      for (String type : TYPES) {
        cleaner.queueDelete(nameOf(type));
      }
      return failure;
    } finally {
      connection.abort(TIMEOUT_MILLIS);
    }
  }

  private Connection connect(String password) throws IOException, TimeoutException {
    InetSocketAddress node = broker.amqpNodes().get(0).address();
    ConnectionFactory factory = new AnyFrameConnectionFactory();
    factory.setHost(node.getHostString());
    factory.setPort(node.getPort());
    factory.setVirtualHost(vhost);
    factory.setUsername(broker.administrator());
    factory.setPassword(password);
    factory.setAutomaticRecoveryEnabled(false);
    factory.setChannelRpcTimeout(TIMEOUT_MILLIS);
    return factory.newConnection("harrier probe check");
  }

  /** Leaves one message unacknowledged and the others ready. */
  private static void fill(Channel channel, String type)
      throws IOException, TimeoutException, InterruptedException {
    Map<String, Object> arguments =
        type.equals("quorum")
            ? Map.of("x-queue-type", type, "x-quorum-initial-group-size", 1)
            : Map.of("x-queue-type", type);
    channel.queueDeclare(nameOf(type), true, false, false, arguments);
    for (int i = 0; i <= READY; i++) {
      channel.basicPublish("", nameOf(type), null, new byte[0]);
    }
    channel.waitForConfirmsOrDie(TIMEOUT_MILLIS);
    channel.basicGet(nameOf(type), false);
  }

  private static String nameOf(String type) {
    return "harrier.probe-check." + type;
  }

  private boolean answersRightly() {
    try {
      broker.unaskedAlarms();
      List<String> counted =
          broker.queues(vhost).stream()
              .filter(queue -> queue.name().equals(nameOf(queue.type())))
              .filter(queue -> queue.ready() == READY && queue.unacknowledged() == 1)
              .filter(queue -> queue.total() == READY + 1)
              .map(QueueState::type)
              .toList();
      failure =
          TYPES.stream()
              .filter(type -> !counted.contains(type))
              .findFirst()
              .map(type -> "it counts a " + type + " queue wrongly");
    } catch (StackException e) {
      failure = Optional.of(String.valueOf(e.getMessage()));
    }
    return failure.isEmpty();
  }
}
