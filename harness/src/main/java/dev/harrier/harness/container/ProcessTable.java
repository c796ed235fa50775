package dev.harrier.harness.container;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The processes of the engine's machine at one moment. */
record ProcessTable(List<Row> rows) {
  /** A program's name may hold anything, so the fields are those after its last bracket. */
  private static final Pattern STAT =
      Pattern.compile("(\\d{1,9}) \\(.*\\) \\S (\\d{1,9}) (\\d{1,9}) [^)]*");

  record Row(long pid, long parent, long group) {}

  /** Reads the lines of every /proc/PID/stat. */
  static ProcessTable parse(List<String> lines) {
    List<Row> rows = new ArrayList<>();
    for (String line : lines) {
      Matcher stat = STAT.matcher(line);
      if (stat.matches()) {
        rows.add(
            new Row(
                Long.parseLong(stat.group(1)),
                Long.parseLong(stat.group(2)),
                Long.parseLong(stat.group(3))));
      }
    }
    return new ProcessTable(rows);
  }

  /**
   * The process groups of a container's process 1 and its descendants, which include the orphans
   * there. A group that also has a member outside the container is left out.
   */
  Set<Long> groupsUnder(long first) {
    Set<Long> inside = new HashSet<>(Set.of(first));
    for (int known = 0; known < inside.size(); ) {
      known = inside.size();
      rows.stream()
          .filter(row -> inside.contains(row.parent()))
          .forEach(row -> inside.add(row.pid()));
    }
    Set<Long> groups = new HashSet<>();
    rows.stream().filter(row -> inside.contains(row.pid())).forEach(row -> groups.add(row.group()));
    rows.stream()
        .filter(row -> !inside.contains(row.pid()))
        .forEach(row -> groups.remove(row.group()));
    // To kill(2), these two mean the caller's own group, and every process.
    groups.removeAll(Set.of(0L, 1L));
    return groups;
  }
}
