package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Handler;
import dev.harrier.consumer.Message;

/** Remembers nothing. */
final class NoStore implements DirectStore<Handler> {
  @Override
  public Outcome process(Handler handler, Message message, HandlerTimer timer) throws Exception {
    return timer.time(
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
  public boolean keepsRecords() {
    return false;
  }
}
