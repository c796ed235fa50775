package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Interceptor;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.internal.inbox.InboxScope;
import dev.harrier.consumer.internal.inbox.InboxStore;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a consumer handles its messages.
 *
 * @param key gives a message's id, where that is not {@code message_id}
 * @param orderKey gives the key within which messages keep their order, if they do
 * @param <H> the handler's type
 */
public record HandlerConfig<H>(
    InboxStore<H> store,
    InboxScope scope,
    Supplier<? extends H> factory,
    @Nullable Function<Message, @Nullable String> key,
    @Nullable Function<Message, @Nullable String> orderKey,
    int concurrency,
    List<Interceptor> interceptors) {

  Duration timeout() {
    return scope.handlerTimeout();
  }
}
