import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * Publishes 100 orders a second until a file appears, and prints each id that the broker confirms.
 * Its arguments are the broker's URI and that file. It fails if it is not stopped in five minutes.
 */
public final class OrderLoad {
  private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final long LIMIT_NANOS = TimeUnit.MINUTES.toNanos(5);
  private static final long CONFIRM_MILLIS = 30_000;

  private OrderLoad() {}

  public static void main(String[] args) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(args[0]);
    factory.setAutomaticRecoveryEnabled(false);
    Path stop = Path.of(args[1]);
    try (Connection connection = factory.newConnection()) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      long start = System.nanoTime();
      for (long sent = 0; !Files.exists(stop); sent++) {
        long elapsed = System.nanoTime() - start;
        if (elapsed > LIMIT_NANOS) {
          throw new IllegalStateException("the load reached its time limit");
        }
        TimeUnit.NANOSECONDS.sleep(sent * INTERVAL_NANOS - elapsed);
        String id = "order-" + sent;
        var properties = MessageProperties.PERSISTENT_BASIC.builder().messageId(id).build();
        channel.basicPublish("", "orders", properties, new byte[0]);
        channel.waitForConfirmsOrDie(CONFIRM_MILLIS);
        System.out.println(id);
      }
    }
  }
}
