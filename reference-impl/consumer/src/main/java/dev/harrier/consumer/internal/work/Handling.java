package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.internal.inbox.Store;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a consumer handles its messages.
 *
 * @param key gives a message's id, where that is not {@code message_id}
 * @param <H> the handler's type
 */
public record Handling<H>(
    Store<H> store,
    Supplier<? extends H> factory,
    @Nullable Function<Message, @Nullable String> key,
    int concurrency,
    Duration timeout) {}
