package dev.harrier.harness.load;

import dev.harrier.harness.ledger.MessageKind;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What to publish under the next id.
 *
 * @param headerBytes the size to fill its header frame to; 0 adds nothing
 * @param expiresMicros when it is to expire, on the run's clock
 * @param input the position of the subject's input; empty takes each in turn that has such messages
 */
public record PublishRequest(
    MessageKind kind,
    int sizeBytes,
    int headerBytes,
    int copies,
    OptionalLong expiresMicros,
    OptionalInt input) {
  public PublishRequest(
      MessageKind kind, int sizeBytes, int headerBytes, int copies, OptionalLong expiresMicros) {
    this(kind, sizeBytes, headerBytes, copies, expiresMicros, OptionalInt.empty());
  }

  /** One copy of a healthy message that never expires. */
  public static PublishRequest healthy(int sizeBytes) {
    return new PublishRequest(MessageKind.OK, sizeBytes, 0, 1, OptionalLong.empty());
  }
}
