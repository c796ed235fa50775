package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.ConnectionFactory;
import java.util.concurrent.CountDownLatch;

/** Connects to one node, once. When that node goes, the process lives on and does nothing. */
public final class OneAddress {
  private OneAddress() {}

  public static void main(String[] arguments) throws Exception {
    ConnectionFactory factory = Env.factory();
    factory.setAutomaticRecoveryEnabled(false);
    Plain.subscribe(factory.newConnection(), new Work());
    new CountDownLatch(1).await();
  }
}
