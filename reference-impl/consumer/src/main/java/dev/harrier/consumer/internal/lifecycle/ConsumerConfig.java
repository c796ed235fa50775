package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Prefetch;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.Retry;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a consumer was configured to do.
 *
 * @param spec the queue, if the consumer declares it
 * @param ordered whether it keeps order by key, for which its prefetch is fixed
 */
public record ConsumerConfig(
    Identity identity,
    @Nullable QueueSpec spec,
    Prefetch prefetch,
    Retry retry,
    Duration drainDeadline,
    boolean initiallyOffline,
    boolean ordered) {

  String queue() {
    return identity.queue();
  }
}
