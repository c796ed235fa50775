package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedStack.class)
@Tag("integration")
class CommandEffectsTest {
  @TempDir Path home;

  private EffectSource open(Sandbox sandbox, String script, String keys) throws IOException {
    String file =
        """
        command: [sh]
        env: {PORT: '${amqp.port}'}
        effects: {source: command, command: [sh, -c, '%s'], %s}
        """
            .formatted(script, keys);
    return Subject.load(Source.of("subject.yaml", file), home)
        .openEffects(sandbox, home, List::of)
        .get(0);
  }

  @Test
  void runsInTheSubjectsFolderWithTheServersOwnAddresses(Sandbox sandbox) throws Exception {
    Files.writeString(home.resolve("ids"), "a\r\n\r\n");
    String script = "cat ids; echo warning >&2; (sleep 0.1; echo $PORT) &";
    try (EffectSource source = open(sandbox, script, "")) {
      assertThat(idsIn(source))
          .containsExactly("a", "" + sandbox.amqpNodes().get(0).address().getPort());
      assertThat(source.showsDuplicates()).as("unless the user says so").isFalse();
    }
  }

  @Test
  void incompleteOutputIsNeverTakenForNoEffects(Sandbox sandbox) throws Exception {
    assertUnreadable(
        sandbox, "echo a; echo refused >&2; exit 2", "", "exited with code 2", "refused");
    assertUnreadable(sandbox, "echo a; sleep 60", "timeout: 200ms", "did not end within 200ms");
    assertUnreadable(sandbox, "echo a; printf b", "", "in the middle of a line");
    assertUnreadable(sandbox, "cat missing | sort", "", "wrote to standard error", "missing");
  }

  private void assertUnreadable(Sandbox sandbox, String script, String keys, String... reasons)
      throws IOException {
    try (EffectSource source = open(sandbox, script, keys)) {
      assertThat(source.progress()).isZero();
      assertThatThrownBy(() -> idsIn(source))
          .isInstanceOf(UnreadableEffects.class)
          .hasMessageContainingAll(reasons);
    }
  }

  @Test
  void aCommandThatConsumesWhatItPrintsIsRefused(Sandbox sandbox) throws Exception {
    Files.writeString(home.resolve("ids"), "a\nb\n");
    try (EffectSource source = open(sandbox, "cat ids; : > ids", "")) {
      assertThat(source.progress()).isEqualTo(2);
      assertThatThrownBy(() -> idsIn(source)).hasMessageContaining("after it had printed 2");
    }
  }

  @Test
  void pollsRestBetweenRuns(Sandbox sandbox) throws Exception {
    try (EffectSource source = open(sandbox, "sleep 0.35; echo a >> runs; cat runs", "")) {
      assertThat(List.of(source.progress(), source.progress(), source.progress())).containsOnly(1L);
    }
  }
}
