package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;

/** Runs several consumers on one connection, and replaces it when any one channel fails. */
public final class ReconnectsAll {

  private ReconnectsAll() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    int consumers = Integer.parseInt(Env.get("CONSUMERS"));
    Supervisor.keep(
        Env.factory(),
        connection -> {
          Channel first = Plain.subscribe(connection, work);
          for (int i = 1; i < consumers; i++) {
            Plain.subscribe(connection, work)
                .addShutdownListener(
                    cause -> new Thread(() -> Supervisor.drop(connection)).start());
          }
          return first;
        });
  }
}
