package dev.harrier.consumer;

/** The manual's first example, as a program of its own. */
public final class OrderService {
  private OrderService() {}

  public static void main(String[] args) {
    // snippet: first
    Broker broker =
        Broker.builder()
            .settings(SettingsSource.environment()) // reads HARRIER_AMQP_URIS
            .redis(System.getenv("REDIS_URL"))
            .build()
            .drainOnShutdown();
    broker
        .consumer(QueueSpec.quorum("orders"))
        .start(Inbox.redis(), message -> RedisEffects.create().rpush("paid", message.text()));
    // end
  }
}
