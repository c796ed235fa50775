package com.example.shipping;

import java.time.Instant;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.cloud.stream.function.StreamBridge;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class ShippingApplication {
  public static void main(String[] args) {
    SpringApplication.run(ShippingApplication.class, args);
  }

  /** The binder acks when this returns. It tries three times, and then dead-letters the order. */
  @Bean
  @ConditionalOnProperty(name = "send", havingValue = "false", matchIfMissing = true)
  Consumer<OrderPlaced> ship(Shipping shipping) {
    return shipping::ship;
  }

  /** With {@code --send=ID}, the application announces that order and exits. */
  @Bean
  @ConditionalOnProperty("send")
  ApplicationRunner send(StreamBridge bridge, ConfigurableApplicationContext context) {
    return arguments -> {
      UUID id = UUID.fromString(context.getEnvironment().getRequiredProperty("send"));
      bridge.send("orders", new OrderPlaced(id, 2, Instant.now()));
      System.exit(SpringApplication.exit(context));
    };
  }
}
