package dev.harrier.scenarios.reference;

import dev.harrier.consumer.Inbox;

/** Appends each message's id to a Redis list, once. {@link Service} lists its settings. */
public final class ReferenceSubject {
  private ReferenceSubject() {}

  /** Consumes until SIGTERM, and then drains. */
  public static void main(String[] args) {
    Service service = new Service();
    Service.consumers(Service.broker()).forEach(each -> each.start(Inbox.redis(), service::append));
  }
}
