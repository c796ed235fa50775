package dev.harrier.consumer.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class CoalescingOutputTest {
  private final List<String> writes = new CopyOnWriteArrayList<>();
  private final CoalescingOutput output =
      new CoalescingOutput(
          new ByteArrayOutputStream() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
              writes.add(new String(bytes, offset, length, UTF_8));
            }
          });

  @Test
  void onlyCoalescedFramesShareAWrite() throws IOException {
    send("a");
    output.coalesce(() -> List.of("b", "c").forEach(this::send));
    send("d");

    assertThat(writes).containsExactly("a", "bc", "d");
  }

  @Test
  void anotherThreadsFrameGoesAtOnceAndOvertakesNothing() throws IOException {
    output.coalesce(
        () -> {
          send("a");
          CompletableFuture.runAsync(() -> send("b")).join();
          assertThat(writes).containsExactly("ab");
          send("c");
        });

    assertThat(writes).containsExactly("ab", "c");
  }

  @Test
  void aFailureStillSendsWhatCameBeforeIt() {
    AmqpConnection.Writes failing =
        () -> {
          send("a");
          throw new IllegalArgumentException("unencodable");
        };

    assertThatThrownBy(() -> output.coalesce(failing)).hasMessage("unencodable");
    send("b");

    assertThat(writes).containsExactly("a", "b");
  }

  /** As the client sends a command. */
  private void send(String frame) {
    try {
      output.write(frame.getBytes(UTF_8));
      output.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
