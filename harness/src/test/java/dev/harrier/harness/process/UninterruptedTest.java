package dev.harrier.harness.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UninterruptedTest {
  @Test
  void anInterruptDuringTheWorkClosesNoChannelAndIsKept(@TempDir Path folder) {
    Thread caller = Thread.currentThread();

    int written =
        Uninterrupted.get(
            () -> {
              try (FileChannel file =
                  FileChannel.open(
                      folder.resolve("file"),
                      StandardOpenOption.CREATE,
                      StandardOpenOption.WRITE)) {
                caller.interrupt();
                return file.write(ByteBuffer.allocate(3));
              }
            });

    assertThat(Thread.interrupted()).isTrue();
    assertThat(written).isEqualTo(3);
  }
}
