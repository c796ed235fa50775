package com.example.stock;

import dev.harrier.consumer.ExchangeSpec;
import dev.harrier.consumer.QueueSpec;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Takes stock off the shelf for each order that is placed. */
@SpringBootApplication
public class StockApplication {
  static final String ORDERS = "stock.orders";

  public static void main(String[] args) {
    SpringApplication.run(StockApplication.class, args);
  }

  @Bean
  QueueSpec orders() {
    return QueueSpec.quorum(ORDERS).boundTo(ExchangeSpec.topic("shop"), "order.placed");
  }
}
