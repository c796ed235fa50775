package com.example.payments;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.ConsumerMeters;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.SettingsSource;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

/** Pays each order once, and prints its meters when it stops. */
public final class Payments {
  private Payments() {}

  public static void main(String[] args) {
    Broker broker =
        Broker.builder()
            .settings(SettingsSource.environment())
            .redis(System.getenv("REDIS_URL"))
            .build();
    QueueConsumer consumer =
        broker
            .consumer("orders")
            .start(Inbox.redis(), message -> RedisEffects.create().rpush("paid", message.id()));
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    new ConsumerMeters(consumer).bindTo(meters);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  consumer.close();
                  System.out.println(meters.getMetersAsString());
                  broker.close();
                }));
  }
}
