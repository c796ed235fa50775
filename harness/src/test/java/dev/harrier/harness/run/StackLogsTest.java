package dev.harrier.harness.run;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StackLogsTest {
  @Test
  void aRunGetsNothingThatAnEarlierStacksStoreLogged(@TempDir Path stack, @TempDir Path run)
      throws IOException {
    Path broker = Files.writeString(stack.resolve("rabbitmq.log"), "earlier");
    Path store = Files.writeString(stack.resolve("postgres.log"), "earlier");
    List<Path> started = new ArrayList<>(List.of(broker));
    StackLogs logs = new StackLogs(() -> started);

    started.add(Files.writeString(store, "store", APPEND));
    Files.writeString(broker, "broker", APPEND);

    Path copies = logs.copyTo(run);
    assertThat(copies.resolve("postgres.log")).hasContent("store");
    assertThat(copies.resolve("rabbitmq.log")).hasContent("broker");
  }
}
