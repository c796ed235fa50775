package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.ConnectionFactory;

/** Connects to its two brokers in one loop, so it serves neither while one is away. */
public final class OneLoop {

  private OneLoop() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ConnectionFactory first = Env.factory();
    ConnectionFactory second = new ConnectionFactory();
    second.setUri(Env.get("SECOND_AMQP_URL"));
    Supervisor.keep(
        second,
        connection -> {
          Plain.subscribe(Supervisor.beside(connection, first), work)
              .addShutdownListener(cause -> new Thread(() -> Supervisor.drop(connection)).start());
          return Plain.subscribe(connection, work);
        });
  }
}
