package dev.harrier.harness.fault.queue;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.input.Size;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.load.PublishRequest;
import dev.harrier.harness.load.Publisher;
import dev.harrier.harness.subject.Subject;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Publishes messages as fast as the broker takes them, beside the load.
 *
 * @param size by default the load's
 * @param headerSize the size of each message's header frame, which a header is added to reach
 * @param ttl each message's own, counted from the start of the sending
 */
record Send(
    int messages,
    @Nullable Size size,
    @Default("0B") Size headerSize,
    @Named("kind") @Default("ok") MessageKind messageKind,
    @Nullable Duration ttl,
    @Default("first-broker") Address to)
    implements StackFault {
  enum Address {
    FIRST_BROKER,
    SECOND_BROKER
  }

  /** RabbitMQ's default frame_max. */
  private static final Size LARGEST_FRAME = new Size(128 << 10);

  Send {
    checkCount(messages);
    if (headerSize.bytes() > LARGEST_FRAME.bytes()) {
      throw new InvalidKey("header-size", "is over the limit of " + LARGEST_FRAME + ".");
    }
    if (size != null) {
      Load.checkSize("size", size);
    }
  }

  static void checkCount(int messages) {
    if (messages < 1 || messages > Load.MAX_MESSAGES) {
      throw new InvalidKey("messages", "must be from 1 to 100 million.");
    }
  }

  @Override
  public String target() {
    return to == Address.FIRST_BROKER ? "the work queue" : "the second broker";
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    if (!subject.offers(messageKind)) {
      return Optional.of("The subject offers no " + messageKind.text() + " message.");
    }
    if (subject.http().isPresent() && (ttl != null || headerSize.bytes() > 0)) {
      return subject.lacksPublishedLoad();
    }
    if (size != null
        && !subject.inputs().stream()
            .allMatch(input -> input.messages().canBePadded(messageKind))) {
      return Optional.of(
          "The subject's body is not JSON and has no ${padding}, so it cannot grow.");
    }
    return to == Address.SECOND_BROKER ? subject.lacks(Subject.SECOND_BROKER) : Optional.empty();
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    Publisher publisher = injection.traffic().publishers().get(to == Address.FIRST_BROKER ? 0 : 1);
    int bytes = size == null ? injection.traffic().generator().sizeBytes() : size.bytes();
    OptionalLong expires =
        ttl == null
            ? OptionalLong.empty()
            : OptionalLong.of(injection.now() + ttl.toNanos() / 1000);
    var request = new PublishRequest(messageKind, bytes, headerSize.bytes(), 1, expires);
    int confirmed = publisher.publishAll(messages, request, injection.aimWithin());
    return new FaultResult(confirmed == messages, confirmed + " of " + messages + " confirmed");
  }
}
