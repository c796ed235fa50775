package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.AMQP;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Parks a copy of a failed message with the stack trace in a header, and requeues the message if
 * the copy cannot be published. Headers must fit one frame, so for some messages it never can.
 */
public final class StackTraceHeader {

  private StackTraceHeader() {}

  public static void main(String[] arguments) throws Exception {
    String parked = Env.queue() + ".parked";
    Plain.declare(Map.of(parked, Map.of()));
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          try {
            work.applyOnce(delivery);
          } catch (IllegalStateException failure) {
            try {
              Output.copy(channel, parked, withTrace(delivery.getProperties(), failure), delivery);
            } catch (IllegalArgumentException refused) {
              Handler.reject(channel, delivery, true);
              return;
            }
          }
          Handler.ack(channel, delivery);
        });
  }

  private static AMQP.BasicProperties withTrace(AMQP.BasicProperties original, Exception failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    Map<String, Object> headers =
        new HashMap<>(Objects.requireNonNullElse(original.getHeaders(), Map.of()));
    headers.put("x-exception-stacktrace", trace.toString());
    return original.builder().headers(headers).build();
  }
}
