package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Describes a consumer. Not thread-safe. Each method rejects a bad value at once. */
public interface ConsumerBuilder {
  /** The scope of inbox records: a message takes effect once in each group. Default: the queue. */
  ConsumerBuilder group(String group);

  /** The name in presence and audit. The default is unique, from host, process and start time. */
  ConsumerBuilder instance(String instance);

  /** How many handlers run at once. The default is 1. */
  ConsumerBuilder concurrency(int handlers);

  /** How many messages are held at once. The default is {@link Prefetch#automatic()}. */
  ConsumerBuilder prefetch(Prefetch prefetch);

  /** What follows a failure. The default is {@link Retry#defaults()}. */
  ConsumerBuilder retry(Retry retry);

  /** Takes a message's id from something other than {@code message_id}. */
  ConsumerBuilder key(Function<Message, @Nullable String> key);

  /**
   * Handles messages that share a key in the queue's order, and up to {@link #concurrency} keys at
   * once. A message starts only when the one before it has committed or is parked. One that fails
   * is retried in place, and holds back only its own key until the prefetch is full.
   *
   * <p>The queue must have {@linkplain QueueSpec#withSingleActiveConsumer a single active
   * consumer}, and all its consumers the same prefetch: a fixed one, or the default, which is then
   * 1,000. Starting rejects an adaptive prefetch, and a {@link QueueSpec} without that setting.
   *
   * @param key runs on one thread, before {@link #key}, so it must be quick. Messages for which it
   *     returns null share one key. A message for which it throws is parked.
   */
  ConsumerBuilder orderBy(Function<Message, @Nullable String> key);

  /** As {@link #orderBy}, with the key in this header. */
  default ConsumerBuilder orderByHeader(String name) {
    Require.text("the header's name", name);
    return orderBy(message -> message.header(name).orElse(null));
  }

  /** How long the inbox remembers a message. The default is 24 hours. */
  ConsumerBuilder retention(Duration retention);

  /** How long a handler may run before it is interrupted and has failed. The default is 60 s. */
  ConsumerBuilder handlerTimeout(Duration timeout);

  /** How long a drain may take. The default is 30 s. */
  ConsumerBuilder drainDeadline(Duration deadline);

  /** Wraps each call of the handler. Of several, the first that was added is outermost. */
  ConsumerBuilder interceptor(Interceptor interceptor);

  /** Adds a listener, called in order of events on a thread that does no consuming. */
  ConsumerBuilder onChange(Consumer<AuditEvent> listener);

  /** Makes the consumer wait, listed but not subscribed, for {@link QueueConsumer#goOnline}. */
  ConsumerBuilder initiallyOffline();

  /** Starts consuming in the background. With concurrency above 1 the handler is shared. */
  default <H> QueueConsumer start(Inbox<H> inbox, H handler) {
    return startFrom(inbox, () -> handler);
  }

  /**
   * Starts consuming in the background. Each handler thread gets a handler of its own, and a new
   * one after the channel is rebuilt or the handler got stuck.
   */
  <H> QueueConsumer startFrom(Inbox<H> inbox, Supplier<? extends H> factory);
}
