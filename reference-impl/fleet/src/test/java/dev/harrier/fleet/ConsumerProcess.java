package dev.harrier.fleet;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueSpec;
import java.io.IOException;

/** A consumer in a process of its own, so that a test can kill it. */
final class ConsumerProcess {
  private ConsumerProcess() {}

  /** Ends when its input does, so that it cannot outlive the tests. */
  public static void main(String[] arguments) throws IOException {
    Broker.builder()
        .uris(System.getenv("AMQP_URL"))
        .redis(System.getenv("REDIS_URL"))
        .version("1")
        .build()
        .consumer(QueueSpec.quorum("orders"))
        .instance(arguments[0])
        .start(Inbox.none(), message -> {});
    System.in.readAllBytes();
    System.exit(0);
  }
}
