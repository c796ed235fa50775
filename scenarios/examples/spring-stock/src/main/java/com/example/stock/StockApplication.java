package com.example.stock;

import org.springframework.amqp.core.BindingBuilder;
import org.springframework.amqp.core.Declarables;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.TopicExchange;
import org.springframework.amqp.support.converter.JacksonJsonMessageConverter;
import org.springframework.amqp.support.converter.MessageConverter;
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
  Declarables topology() {
    TopicExchange shop = new TopicExchange("shop");
    Queue dead = QueueBuilder.durable(ORDERS + ".dead").quorum().build();
    Queue orders =
        QueueBuilder.durable(ORDERS)
            .quorum()
            .deadLetterExchange("")
            .deadLetterRoutingKey(dead.getName())
            .build();
    return new Declarables(
        shop, dead, orders, BindingBuilder.bind(orders).to(shop).with("order.placed"));
  }

  @Bean
  MessageConverter json() {
    return new JacksonJsonMessageConverter();
  }
}
