package dev.harrier.scenarios;

import dev.harrier.harness.scenario.Catalogue;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The reference consumer, or {@code -Dsubject}, under the core scenarios or those chosen. */
class CatalogueIT extends Runs {
  CatalogueIT() {
    super("harrier");
  }

  @TestFactory
  Stream<DynamicTest> scenario() {
    return harrier.testsTagged(Catalogue.DEFAULT_SUBJECT, "core");
  }
}
