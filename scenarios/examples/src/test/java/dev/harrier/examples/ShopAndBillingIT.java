package dev.harrier.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.reports.summary.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Two services on the library: a request, an outbox, a queue and an inbox. */
@Tag("slow")
@ExtendWith(HarrierExtension.class)
class ShopAndBillingIT {
  @Test
  void everyOrderGetsOneInvoiceWhicheverStepFails(Harrier harrier) throws IOException {
    RunResult result = harrier.run("every-step", "shop-and-billing/subject.yaml");

    RunAssert.assertThat(result).passed();
    Messages counted = result.summary().messages();
    List<String> orders = committedTo("orders", result);
    assertThat(orders).doesNotHaveDuplicates();
    assertThat(committedTo("invoices", result)).containsExactlyInAnyOrderElementsOf(orders);
    assertThat(counted.applied()).isEqualTo(counted.confirmed()).isPositive();
    // Some requests were cut off before their commit, and some between the commit and the reply.
    assertThat((long) orders.size()).isStrictlyBetween(counted.confirmed(), counted.sent());
  }

  /** From the lines that the triggers in {@code schema.sql} leave in the server's log. */
  private static List<String> committedTo(String table, RunResult run) throws IOException {
    try (Stream<Path> files = Files.walk(run.folder())) {
      Path log = files.filter(file -> file.endsWith("postgres.log")).findAny().orElseThrow();
      return Pattern.compile("LOG: +committed to " + table + " (\\S+)")
          .matcher(Files.readString(log, ISO_8859_1))
          .results()
          .map(line -> line.group(1))
          .toList();
    }
  }
}
