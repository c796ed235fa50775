package dev.harrier.scenarios.reference;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Inbox;

/** The reference consumer on two independent brokers. SECOND_AMQP_URL names the other. */
public final class TwoBrokers {
  private TwoBrokers() {}

  public static void main(String[] args) {
    ReferenceSubject.main(args);
    Service service = new Service();
    Broker second = Service.builder("second", "SECOND_AMQP_URL").build().drainOnShutdown();
    Service.consumers(second, Service.required("INSTANCE") + ".second")
        .forEach(each -> each.start(Inbox.redis(), service::append));
  }
}
