package dev.harrier.harness.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.Endpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every {@link Protocol} must do, in the whole relay between two plain sockets. */
@Timeout(60)
public abstract class ProtocolContract {
  protected static final Duration SOON = Duration.ofSeconds(10);

  protected final ExecutorService threads = Executors.newCachedThreadPool();
  protected final Random random = new Random(7);
  protected final Relay relay;
  protected Socket server;
  private final List<Socket> sockets = new ArrayList<>();
  private ServerSocket listener;
  private Link link;
  private Socket client;

  protected ProtocolContract(Identifier identifier) {
    relay = new Relay(Recorder.NONE, identifier, null);
  }

  /** A link of the relay that speaks the protocol. */
  protected abstract Link open(Endpoint server);

  /** What a client may send on a new connection. Any message that it names has this number. */
  protected abstract byte[] request(int number);

  /** Whether the protocol has taken in what that request means. */
  protected abstract boolean understood(int number);

  /** Seeded bytes that no peer would send. The best ones look right for a while. */
  protected byte[] garbage(boolean fromClient) throws Exception {
    return noise(random.nextInt(20_000));
  }

  @BeforeEach
  void listen() throws IOException {
    listener = new ServerSocket();
    listener.bind(Port.loopback(0));
    InetSocketAddress address = (InetSocketAddress) listener.getLocalSocketAddress();
    link = open(Endpoint.of(address));
    connect();
  }

  @AfterEach
  void close() throws IOException {
    threads.shutdownNow();
    relay.close();
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Test
  void aRequestIsUnderstoodWhereverItIsSplitOverTwoReads() throws Exception {
    for (int split = 1; split < request(split).length; split++) {
      byte[] request = request(split);
      assertThat(understood(split)).as("before it is sent").isFalse();

      // The first part has come out of the relay before the second is sent.
      up(Arrays.copyOfRange(request, 0, split));
      up(Arrays.copyOfRange(request, split, request.length));

      assertThat(understood(split)).as("split after %d bytes", split).isTrue();
      reconnect();
    }
  }

  @Test
  void aRequestIsUnderstoodOneByteAtATime() throws Exception {
    for (byte each : request(0)) {
      up(new byte[] {each});
    }

    assertThat(understood(0)).isTrue();
  }

  @Test
  void garbagePassesUnchangedBothWaysAndTheRelayLivesOn() throws Exception {
    for (int round = 0; round < 100; round++) {
      Future<?> upward = begin(client, garbage(true), server);
      down(garbage(false));
      upward.get();
      reconnect();
    }

    up(request(0));
    assertThat(understood(0)).isTrue();
  }

  private void reconnect() throws IOException {
    client.close();
    assertThat(server.getInputStream().read()).as("no byte was added").isEqualTo(-1);
    server.close();
    await().pollInterval(Duration.ofMillis(1)).until(() -> link.connections() == 0);
    connect();
  }

  private void connect() throws IOException {
    client = new Socket();
    client.connect(link.addresses().get(0));
    server = listener.accept();
    for (Socket socket : List.of(client, server)) {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout((int) SOON.toMillis());
      sockets.add(socket);
    }
  }

  protected byte[] noise(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  protected void up(byte[] bytes) throws Exception {
    begin(client, bytes, server).get();
  }

  protected void down(byte[] bytes) throws Exception {
    begin(server, bytes, client).get();
  }

  /** Sends the bytes in pieces, and tells when the same bytes have come out at the other end. */
  private Future<?> begin(Socket from, byte[] bytes, Socket to) {
    Random pieces = new Random(random.nextLong());
    Future<?> sent =
        threads.submit(
            () -> {
              for (int at = 0, length; at < bytes.length; at += length) {
                length =
                    Math.min(
                        bytes.length - at, 1 + pieces.nextInt(pieces.nextBoolean() ? 8 : 9_000));
                from.getOutputStream().write(bytes, at, length);
              }
              return null;
            });
    return threads.submit(
        () -> {
          byte[] came = to.getInputStream().readNBytes(bytes.length);
          assertThat(Arrays.mismatch(came, bytes)).as("the first byte that differs").isEqualTo(-1);
          return sent.get();
        });
  }
}
