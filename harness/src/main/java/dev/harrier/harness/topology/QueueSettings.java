package dev.harrier.harness.topology;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario asks of the work queue. The TTL and the limits reach any queue, as an operator
 * policy. The type and the overflow shape only a queue that the harness declares.
 */
public record QueueSettings(
    @Default("quorum") Type type,
    @Nullable Duration ttl,
    @Nullable Integer maxLength,
    @Default("reject-publish") Overflow overflow,
    @Nullable Integer deliveryLimit) {
  public static final QueueSettings DEFAULT =
      new QueueSettings(Type.QUORUM, null, null, Overflow.REJECT_PUBLISH, null);

  public QueueSettings {
    if (maxLength != null && maxLength < 1) {
      throw new InvalidKey("max-length", "must be at least 1.");
    }
    // RabbitMQ 3 takes a negative limit to mean that nothing may be redelivered.
    if (deliveryLimit != null && deliveryLimit < 1) {
      throw new InvalidKey("delivery-limit", "must be at least 1.");
    }
    if (type == Type.QUORUM && overflow == Overflow.REJECT_PUBLISH_DLX) {
      throw new InvalidKey(
          "overflow",
          "reject-publish-dlx needs a classic queue; a quorum queue would drop its oldest messages.");
    }
  }

  /** A queue's type. */
  public enum Type {
    QUORUM,
    CLASSIC
  }

  /** What a full queue does. Dead-lettering is at least once only with {@code reject-publish}. */
  public enum Overflow {
    REJECT_PUBLISH,
    REJECT_PUBLISH_DLX,
    DROP_HEAD
  }
}
