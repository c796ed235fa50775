package dev.harrier.harness.stack.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import dev.harrier.harness.stack.Credentials;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerLogTest {
  @TempDir Path folder;

  @Test
  void aPasswordIsHiddenEvenAcrossFrames() {
    ContainerLog log = new ContainerLog(folder.resolve("logs/redis.log"));
    String password = Credentials.password();

    launch(log, "pass " + password.substring(0, 15), password.substring(15) + " for harr");

    assertThat(log.file()).hasContent("pass *** for harr");
    assertThat(log.outputTail()).isEqualTo("pass *** for harr");
  }

  @Test
  void theLimitSpansRestartsAndSparesTheLastWords() {
    ContainerLog log = new ContainerLog(folder.resolve("redis.log"), 10);

    launch(log, "first\n");
    launch(log, "first\n", "second\n");
    launch(log, "first\n", "second\n", "third\n");

    assertThat(log.file()).hasContent("first\nseco");
    assertThat(log.outputTail()).isEqualTo("third\n");
  }

  private static void launch(ContainerLog log, String... frames) {
    ContainerLog.Follower follower = log.newFollower();
    for (String text : frames) {
      follower.onNext(new Frame(StreamType.STDOUT, text.getBytes(UTF_8)));
    }
    follower.onComplete();
  }
}
