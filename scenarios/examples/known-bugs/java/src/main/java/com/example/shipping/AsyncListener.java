package com.example.shipping;

import java.net.URI;
import java.util.List;
import org.springframework.amqp.core.AcknowledgeMode;
import org.springframework.amqp.rabbit.annotation.EnableRabbit;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.amqp.rabbit.config.SimpleRabbitListenerContainerFactory;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.support.converter.Jackson2JsonMessageConverter;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.AsyncListenableTaskExecutor;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.util.concurrent.ListenableFuture;

/** A Spring listener that returns a future. Spring acks the order when the future completes. */
@Configuration(proxyBeanMethods = false)
@EnableRabbit
public class AsyncListener {
  private final AsyncListenableTaskExecutor executor = new SimpleAsyncTaskExecutor();

  public record Order(String id, int quantity) {}

  public static void main(String[] arguments) {
    new AnnotationConfigApplicationContext(AsyncListener.class).registerShutdownHook();
  }

  @RabbitListener(queues = "${QUEUE}")
  public ListenableFuture<Void> ship(Order order) {
    return executor.submitListenable(
        () -> {
          Warehouse.ship(List.of(order.id()));
          return null;
        });
  }

  @Bean
  static CachingConnectionFactory connectionFactory() {
    return new CachingConnectionFactory(URI.create(System.getenv("AMQP_URL")));
  }

  @Bean
  static SimpleRabbitListenerContainerFactory rabbitListenerContainerFactory(
      ConnectionFactory connections) {
    var factory = new SimpleRabbitListenerContainerFactory();
    factory.setConnectionFactory(connections);
    factory.setMessageConverter(new Jackson2JsonMessageConverter());
    // Spring asks for this mode when a listener returns a future.
    factory.setAcknowledgeMode(AcknowledgeMode.MANUAL);
    return factory;
  }
}
