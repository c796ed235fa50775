package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogEffectsTest {
  @TempDir Path folder;
  private final List<Path> logs = new ArrayList<>();
  private final EffectSource source =
      new LogEffects(
          Effects.spec(LogEffects.Spec.class, "pattern: 'shipped (\\d+)'"), () -> logs, List.of());

  private void log(String name, String text) throws IOException {
    logs.add(
        Files.writeString(
            folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
  }

  @Test
  void readsEveryMatchOfEveryInstanceOnce() throws Exception {
    log("one", "started\nshipped \u001b[32m1\u001b[0m\n");
    log("one", "shipped 2shipped 3\n");
    log("two", "shipped 1shipped 1");

    assertThat(idsIn(source)).containsExactly("1", "2", "3", "1", "1");
    assertThat(source.survivesKill()).isFalse();
  }

  @Test
  void onlyEffectsAreProgress() throws Exception {
    log("one", "idle\nship");
    assertThat(source.progress()).isZero();

    log("one", "ped 1\nidle\n");
    assertThat(source.progress()).isOne();
  }

  @Test
  void aMissingLogIsNotAnEmptyOne() {
    logs.add(folder.resolve("gone"));

    assertThat(source.progress()).isZero();
    assertThatThrownBy(() -> idsIn(source)).isInstanceOf(UnreadableEffects.class);
  }

  @Test
  void windowsLineEndsAndByteOrderMarksChangeNothing() throws Exception {
    log("instance 1.log", "\uFEFFshipped 1\r\n\r\nshipped 2\r");
    assertThat(source.progress()).isEqualTo(2);
    log("instance 1.log", "\nshipped 3");

    assertThat(source.progress()).isEqualTo(2);
    assertThat(idsIn(source)).containsExactly("1", "2", "3");
  }
}
