package dev.harrier.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a bean's method the handler of a queue. It returns to commit, and throws to be retried.
 *
 * <p>The method takes the payload, a {@link dev.harrier.consumer.Message}, or both. A {@code
 * String} or {@code byte[]} payload is the body itself, and any other type is read from JSON. A
 * body that cannot be converted is parked at once.
 *
 * <p>Each text may hold {@code ${placeholders}}. The queue is declared if a {@link
 * dev.harrier.consumer.QueueSpec} bean has its name.
 */
@Documented
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface HarrierListener {
  /** The queue's name. */
  String queue();

  /** How an effect is kept from happening twice. */
  InboxKind inbox() default InboxKind.JDBC;

  /**
   * Handlers that run at once. Default: {@code spring.rabbitmq.listener.simple.concurrency}, or 1.
   */
  String concurrency() default "";

  /** A message takes effect once in each group. Default: the queue's name. */
  String group() default "";

  /**
   * The message's id, as an expression over {@code payload}, {@code headers} and {@code
   * routingKey}, such as {@code payload.orderId}. Default: its {@code message_id}.
   */
  String key() default "";

  /**
   * An expression as for {@link #key}. Messages for which it gives one value are handled one at a
   * time, in the queue's order. The queue needs a single active consumer. Default: no order is
   * kept.
   */
  String orderBy() default "";

  /**
   * Lets messages that are already waiting share a transaction, as {@link
   * dev.harrier.consumer.Inbox.Jdbc#withGroupCommit} does. It needs the JDBC inbox, the JDBC
   * transaction manager and PostgreSQL. A listener that registers a transaction callback goes back
   * to a transaction for each message.
   */
  boolean groupCommit() default false;

  /** The library's inboxes. See {@link dev.harrier.consumer.Inbox}. */
  enum InboxKind {
    /** The method runs in a Spring transaction that also holds the message's record. */
    JDBC,
    /** The method returns {@link dev.harrier.consumer.RedisEffects}, which are committed once. */
    REDIS,
    /** The method runs under a claim in Redis, and may take an {@link IdempotencyKey}. */
    CLAIMS,
    /** The method runs at least once. */
    NONE
  }
}
