package dev.harrier.scenarios;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.harrier");

  @ParameterizedTest
  @CsvSource({
    "harness, consumer",
    "harness, scenarios",
    "harness, fleet",
    "reports, fleet",
    "consumer, fleet",
    "fleet, harness",
    "fleet, reports",
    "fleet, scenarios",
    "reports, harness",
    "reports, consumer",
    "reports, scenarios",
    "consumer, harness",
    "consumer, reports",
    "consumer, scenarios",
    "scenarios.flawed, harness",
    "scenarios.reference, harness"
  })
  void importsGoOneWay(String from, String forbidden) {
    noClasses()
        .that()
        .resideInAPackage("dev.harrier." + from + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.harrier." + forbidden + "..")
        .check(ALL);
  }

  @Test
  void theFleetToolSharesOnlyRedisItsRecordsAndSecrecyWithTheLibrarysInsides() {
    noClasses()
        .that()
        .resideInAPackage("dev.harrier.fleet..")
        .should()
        .dependOnClassesThat(
            JavaClass.Predicates.resideInAPackage("dev.harrier.consumer.internal..")
                .and(
                    JavaClass.Predicates.resideOutsideOfPackages(
                        "..internal.redis", "..internal.steering", "..internal.presence"))
                .and(DescribedPredicate.not(JavaClass.Predicates.simpleName("Secrets"))))
        .check(ALL);
    slices().matching("dev.harrier.fleet.(*)..").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void theHarnessHasNoCycles() {
    slices().matching("dev.harrier.harness.(*)..").should().beFreeOfCycles().check(ALL);
    slices().matching("dev.harrier.harness.(**)").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void onlyItsOwnPackageKnowsOfPostgres() {
    noClasses()
        .that()
        .resideInAPackage("dev.harrier.harness..")
        .and()
        .resideOutsideOfPackage("..store.postgres")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..store.postgres", "org.postgresql..")
        .check(ALL);
  }

  @Test
  void checkReadsTheLedgerAndDoesNothingElse() {
    classes()
        .that()
        .resideInAPackage("dev.harrier.harness.check..")
        .should()
        .onlyDependOnClassesThat(
            JavaClass.Predicates.resideInAnyPackage(
                    "dev.harrier.harness.check..",
                    "dev.harrier.harness.ledger",
                    "dev.harrier.reports.format",
                    "dev.harrier.reports.summary",
                    "org.HdrHistogram",
                    "org.jspecify..",
                    "java.lang..",
                    "java.util..",
                    "java.time",
                    "java.math",
                    "java.nio.charset",
                    "")
                .or(JavaClass.Predicates.equivalentTo(ByteArrayOutputStream.class)))
        .check(ALL);
  }

  @Test
  void theReferenceSubjectUsesOnlyTheLibrarysPublicApi() {
    noClasses()
        .that()
        .resideInAPackage("dev.harrier.scenarios..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.harrier.consumer.*..")
        .check(ALL);
  }
}
