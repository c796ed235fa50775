package dev.harrier.spring.internal.listener;

import dev.harrier.consumer.Interceptor;
import dev.harrier.consumer.Message;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;

/**
 * Observes each attempt at a message. A retry's copy keeps its headers, so every attempt continues
 * the publisher's trace.
 */
record ObservationInterceptor(ObservationRegistry registry, String queue) implements Interceptor {
  @Override
  public void intercept(Message message, Call handler) throws Exception {
    Observation.createNotStarted("harrier.listener", () -> context(message), registry)
        .contextualName(queue + " process")
        .lowCardinalityKeyValue("messaging.system", "rabbitmq")
        .lowCardinalityKeyValue("messaging.destination.name", queue)
        .highCardinalityKeyValue("messaging.message.id", message.id())
        .highCardinalityKeyValue("harrier.attempt", Integer.toString(message.attempt()))
        .observeChecked(handler::proceed);
  }

  private static ReceiverContext<Message> context(Message message) {
    ReceiverContext<Message> context =
        new ReceiverContext<>((carrier, name) -> carrier.header(name).orElse(null));
    context.setCarrier(message);
    context.setRemoteServiceName("RabbitMQ");
    return context;
  }
}
