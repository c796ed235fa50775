package dev.harrier.harness.stack.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.server.JsonApi;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.stream.Stream;

/** The client of probe.erl in one broker node. */
public record Probe(InetSocketAddress address, String token) {
  private static final int LIMIT_MILLIS = 10_000;
  private static final int MAX_REPLY_BYTES = 64 << 20;

  public static String source() {
    return read("partition.erl") + read("probe.erl");
  }

  private static String read(String file) {
    try (InputStream in = requireNonNull(Probe.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JsonNode ask(String... question) {
    try (Socket socket = new Socket(java.net.Proxy.NO_PROXY)) {
      socket.connect(address, LIMIT_MILLIS);
      socket.setSoTimeout(LIMIT_MILLIS);
      byte[] request =
          JsonApi.JSON.writeValueAsBytes(
              Stream.concat(Stream.of(token), Stream.of(question)).toList());
      ByteBuffer framed =
          ByteBuffer.allocate(4 + request.length).putInt(request.length).put(request);
      socket.getOutputStream().write(framed.array());
      DataInputStream in = new DataInputStream(socket.getInputStream());
      JsonNode reply =
          JsonApi.JSON.readTree(
              in.readNBytes(Math.max(0, Math.min(in.readInt(), MAX_REPLY_BYTES))));
      if (!reply.has("ok")) {
        throw new StackException(
            "RabbitMQ could not report its " + question[0] + ": " + reply.path("error").asText());
      }
      return reply.path("ok");
    } catch (IOException e) {
      throw new StackException(
          "RabbitMQ did not answer a request for its " + question[0] + ": " + e, e);
    }
  }

  /** The probe starts last, so an answer means that the node has booted. */
  boolean answers() {
    try {
      ask("version");
      return true;
    } catch (StackException notYet) {
      return false;
    }
  }
}
