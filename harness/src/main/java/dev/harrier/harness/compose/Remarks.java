package dev.harrier.harness.compose;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the user must look at in a draft. A remark names variables and hosts, and never a value. */
final class Remarks {
  private final Set<String> all = new LinkedHashSet<>();

  /** Each becomes one line, since it is also written as a comment. */
  void add(String remark) {
    all.add(remark.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]+", " "));
  }

  List<String> all() {
    return List.copyOf(all);
  }
}
