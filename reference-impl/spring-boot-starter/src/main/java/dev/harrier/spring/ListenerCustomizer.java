package dev.harrier.spring;

import dev.harrier.consumer.ConsumerBuilder;

/** A bean that has the last word on each listener's consumer, before it starts. */
@FunctionalInterface
public interface ListenerCustomizer {
  /** Leave the concurrency to the annotation, from which the pool's size is checked. */
  void customize(String queue, ConsumerBuilder consumer);
}
