package dev.harrier.scenarios;

import dev.harrier.harness.scenario.Catalogue;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The reference consumer, or {@code -Dsubject}, under each scenario. */
class CatalogueIT extends Runs {
  CatalogueIT() {
    super("harrier");
  }

  @TestFactory
  Stream<DynamicTest> scenario() {
    return harrier.tests(Catalogue.DEFAULT_SUBJECT);
  }
}
