package dev.harrier.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.fleet.control.Attribution;
import dev.harrier.fleet.control.AuditEntry;
import dev.harrier.fleet.control.AuditLog;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AuditLogIT extends OnARig {
  private final AuditLog log = rig.fleet.auditLog();

  private void add(String reason) {
    log.add(AuditEntry.of("a", "note", new Attribution("ops", reason)));
  }

  @Test
  void pagesHoldEachEntryOnceWhileNewOnesArrive() {
    IntStream.range(0, 250).forEach(i -> add("n" + i));
    rig.start("a", "1");
    Rig.eventually(() -> assertThat(rig.audit(1).get(0).what()).endsWith("online"));
    IntStream.range(250, 450).forEach(i -> add("n" + i));
    List<AuditEntry> all = rig.audit(1000);

    List<AuditEntry> paged = new ArrayList<>();
    for (String cursor = AuditLog.NEWEST; cursor != null; add("meanwhile")) {
      AuditLog.Page page = log.page(AuditLog.Filter.NONE, cursor, 67);
      page.entries().forEach(each -> paged.add(0, each));
      cursor = page.older();
    }

    assertThat(paged).hasSize(451).isEqualTo(all);
    assertThat(rig.ok("audit --filter N0").lines()).hasSize(2);
    assertThat(rig.ok("audit --commands --limit 1000")).contains("n0").doesNotContain("online");
  }
}
