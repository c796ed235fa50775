package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Handler;
import dev.harrier.consumer.Message;

/** Remembers nothing. */
final class NoStore implements Store<Handler> {
  @Override
  public Outcome process(Handler handler, Message message, Stopwatch stopwatch) throws Exception {
    return stopwatch.time(
        () -> {
          handler.handle(message);
          return Outcome.Plain.APPLIED;
        });
  }

  @Override
  public boolean isRecorded(String id) {
    return false;
  }

  @Override
  public boolean needsId() {
    return false;
  }
}
