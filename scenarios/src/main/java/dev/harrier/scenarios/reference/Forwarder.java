package dev.harrier.scenarios.reference;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.Publisher;
import dev.harrier.consumer.Receipt;
import dev.harrier.consumer.UnavailableException;

/** Publishes each message to EXCHANGE with ROUTING_KEY, at least once, and only then acks it. */
public final class Forwarder {
  /** Each handler waits for its confirm, so this many publishes are in flight. */
  private static final int HANDLERS = 32;

  private Forwarder() {}

  public static void main(String[] args) {
    Service service = new Service();
    Broker broker = Service.broker();
    Publisher publisher =
        broker.publisher(
            new Destination(Service.required("EXCHANGE"), Service.required("ROUTING_KEY")));
    for (ConsumerBuilder consumer : Service.consumers(broker)) {
      consumer
          .concurrency(HANDLERS)
          .start(
              Inbox.none(),
              message -> {
                service.work(message);
                Receipt receipt =
                    publisher.publish(Outgoing.of(message.body()).withId(message.id()));
                if (!receipt.isConfirmed()) {
                  // A missing route is no fault of the message, so it must not use up its retries.
                  throw new UnavailableException(receipt.reason());
                }
              });
    }
  }
}
