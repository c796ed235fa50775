package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.ConnectionFactory;

/** Allows itself five reconnects, and never starts that count again after one that worked. */
public final class GivesUp {
  private static final int RECONNECTS = 5;

  private GivesUp() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ConnectionFactory factory = Env.factory();
    for (int attempt = 0; attempt <= RECONNECTS; attempt++) {
      Supervisor.once(factory, connection -> Plain.subscribe(connection, work));
      Thread.sleep(Supervisor.PAUSE_MILLIS);
    }
    System.err.println("Giving up");
    System.exit(1);
  }
}
