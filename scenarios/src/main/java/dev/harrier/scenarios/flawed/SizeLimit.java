package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.ConnectionFactory;

/** Has its client refuse bodies over 4 MB, which the client does by ending the connection. */
public final class SizeLimit {

  private SizeLimit() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ConnectionFactory factory = Env.factory();
    factory.setMaxInboundMessageBodySize(4_000_000);
    Supervisor.keep(factory, connection -> Plain.subscribe(connection, work));
  }
}
