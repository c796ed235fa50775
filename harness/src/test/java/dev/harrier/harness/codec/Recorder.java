package dev.harrier.harness.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.codec.Conversation.Cut;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** A proxy that records each connection of a real client to a real server. */
final class Recorder implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Conversation> conversations = new ArrayList<>();

  Recorder(InetSocketAddress server) throws IOException {
    threads.execute(() -> accept(server));
  }

  InetSocketAddress address() {
    return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
  }

  /** The requests so far. Each must have had its reply, at the same byte however they are split. */
  synchronized List<Cut> requests(Supplier<ExchangeCodec> codec) {
    List<Cut> requests = new ArrayList<>();
    for (Conversation conversation : conversations) {
      List<Cut> cuts = conversation.play(codec.get());
      assertThat(CodecContract.checkPairing(cuts, "pairing")).isEmpty();
      assertThat(conversation.play(codec.get(), () -> 1)).hasToString(cuts.toString());
      cuts.stream().filter(Cut::fromClient).forEach(requests::add);
    }
    return requests;
  }

  private void accept(InetSocketAddress address) {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(address.getAddress(), address.getPort());
        Conversation conversation = new Conversation("recorded");
        synchronized (this) {
          conversations.add(conversation);
        }
        threads.execute(() -> forward(client, server, conversation, true));
        threads.execute(() -> forward(server, client, conversation, false));
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  private void forward(Socket from, Socket to, Conversation conversation, boolean fromClient) {
    byte[] buffer = new byte[16 << 10];
    try (from;
        to) {
      to.setTcpNoDelay(true);
      for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
        String bytes = new String(buffer, 0, length, ISO_8859_1);
        synchronized (this) {
          conversation.turns.add(new Conversation.Turn(fromClient, bytes));
        }
        to.getOutputStream().write(buffer, 0, length);
      }
    } catch (IOException closed) {
      return; // The thread of the other direction has closed both sockets.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
