package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.launch.Stacks;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf("dev.harrier.harness.stack.StackContract#nativeIsOwed")
@Tag("integration")
class NativeStackTest extends StackContract {
  @Override
  Stack startStack(Path logs) {
    return Stacks.start(request(StackKind.NATIVE, logs), line -> {});
  }

  /** The other tests would pass on the management API's counts too. */
  @Test
  void theProbeWorksOnThisBroker() {
    assertThat(sandbox.countLag()).isZero();
  }
}
