package dev.harrier.harness.load;

import dev.harrier.harness.ledger.MessageKind;
import java.util.OptionalLong;

/**
 * What to publish under the next id.
 *
 * @param headerBytes the size to fill its header frame to; 0 adds nothing
 * @param expiresMicros when it is to expire, on the run's clock
 */
public record PublishRequest(
    MessageKind kind, int sizeBytes, int headerBytes, int copies, OptionalLong expiresMicros) {
  /** One copy of a healthy message that never expires. */
  public static PublishRequest healthy(int sizeBytes) {
    return new PublishRequest(MessageKind.OK, sizeBytes, 0, 1, OptionalLong.empty());
  }
}
