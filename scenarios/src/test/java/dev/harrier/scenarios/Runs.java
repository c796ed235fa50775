package dev.harrier.scenarios;

import dev.harrier.harness.junit.Harrier;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;

/** Gives a class a stack and a folder of its own, so that no idle stack runs beside another. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Runs {
  final Harrier harrier;

  Runs(String folder) {
    harrier = new Harrier(Path.of("target", folder));
  }

  @AfterAll
  void stopTheStack() {
    harrier.close();
  }
}
