package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds what a child has started, orphans and daemons included. A process can leave the child's
 * session, or lose the mark in its environment, but seldom does both.
 */
final class Descendants {
  private static final Path PROC = Path.of("/proc");

  private Descendants() {}

  /** A live member of each process group. Without /proc, only the child's own group is known. */
  static Map<Long, ProcessHandle> groupsOf(ProcessHandle child, String mark, Reaper reaper) {
    long session = child.pid();
    if (!Files.exists(PROC.resolve("self/stat"))) {
      return reaper.ask("0", -session) ? Map.of(session, child) : Map.of();
    }
    Map<Long, ProcessHandle> groups = new HashMap<>();
    for (ProcessHandle each : ProcessHandle.allProcesses().toList()) {
      Path folder = PROC.resolve(Long.toString(each.pid()));
      try {
        // After the program's name come its state, parent, group and session.
        String stat = Files.readString(folder.resolve("stat"), ISO_8859_1);
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", 5);
        if (!fields[0].equals("Z")
            && (Long.parseLong(fields[3]) == session
                || Files.readString(folder.resolve("environ"), ISO_8859_1).contains(mark))) {
          groups.putIfAbsent(Long.parseLong(fields[2]), each);
        }
      } catch (IOException goneOrAnotherUsers) {
        // Not a live descendant.
      }
    }
    return groups;
  }
}
