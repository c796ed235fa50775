import dev.harrier.consumer.Broker;
import dev.harrier.consumer.HealthEndpoint;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.SettingsSource;
import java.io.IOException;
import java.net.InetSocketAddress;

/** A consumer of the kind that the fleet's example Deployment expects. */
public final class Orders {
  private static final String VERSION = System.getenv("VERSION");

  /** Long enough that a pod is often in mid-message when it is told to stop. */
  private static final long WORK_MILLIS = 50;

  private Orders() {}

  public static void main(String[] args) throws IOException {
    Broker broker =
        Broker.builder()
            .settings(SettingsSource.environment())
            .redis(System.getenv("REDIS_URL"))
            .version(VERSION)
            .build()
            .drainOnShutdown();
    QueueConsumer consumer =
        broker.consumer(QueueSpec.quorum("orders")).start(Inbox.redis(), Orders::handle);
    // The probes come from the node, to the pod's own address.
    HealthEndpoint.start(new InetSocketAddress(8081), consumer);
  }

  private static RedisEffects handle(Message message) throws InterruptedException {
    Thread.sleep(WORK_MILLIS);
    String delivery = message.redelivered() ? "redelivered" : "first";
    return RedisEffects.create()
        .rpush("effects", String.join(" ", message.id(), VERSION, delivery));
  }
}
