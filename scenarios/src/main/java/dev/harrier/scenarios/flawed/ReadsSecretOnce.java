package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.ConnectionFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads its password's file at the start, and reconnects with that password ever after. */
public final class ReadsSecretOnce {

  private ReadsSecretOnce() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ConnectionFactory factory = Env.factory();
    factory.setPassword(Files.readString(Path.of(Env.get("PASSWORD_FILE"))));
    Supervisor.keep(factory, connection -> Plain.subscribe(connection, work));
  }
}
