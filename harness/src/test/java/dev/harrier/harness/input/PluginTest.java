package dev.harrier.harness.input;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Both plug-ins are listed in the test resources. */
class PluginTest {
  @Tagged("do")
  interface Fault {}

  record FullDisk() implements Fault {}

  @Named("full-disk")
  record NoSpace() implements Fault {}

  record Plan(Fault fault) {}

  public static final class Ours implements Plugin {
    @Override
    public List<Class<? extends Record>> records() {
      return List.of(FullDisk.class);
    }
  }

  public static final class Theirs implements Plugin {
    @Override
    public List<Class<? extends Record>> records() {
      return List.of(NoSpace.class);
    }
  }

  @Test
  void twoRecordsWithOneNameAreRefusedAndBothNamed() {
    assertThatThrownBy(
            () -> Yaml.read(Source.of("plan", "fault: {do: full-disk}"), Plan.class, List.of()))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(
            FullDisk.class.getName(), NoSpace.class.getName(), "both called \"full-disk\"");
  }
}
