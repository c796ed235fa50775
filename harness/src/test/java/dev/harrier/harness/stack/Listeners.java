package dev.harrier.harness.stack;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.harrier.harness.stack.install.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The TCP sockets that this JVM and its descendants listen on, as Linux writes them in /proc. */
final class Listeners {
  private Listeners() {}

  static List<String> ofThisFamily() throws IOException {
    assumeTrue(Files.exists(Path.of("/proc/net/tcp")), "needs Linux");
    Set<String> sockets = new HashSet<>();
    for (ProcessHandle process :
        Stream.concat(Stream.of(ProcessHandle.current()), ProcessHandle.current().descendants())
            .toList()) {
      for (Path descriptor : Folders.glob(Path.of("/proc/" + process.pid()), "fd/*")) {
        try {
          sockets.add(Files.readSymbolicLink(descriptor).toString());
        } catch (IOException closedMeanwhile) {
          // A listener stays open.
        }
      }
    }
    List<String> addresses = new ArrayList<>();
    for (Path table : Folders.glob(Path.of("/proc/net"), "{tcp,tcp6}")) {
      Files.readAllLines(table).stream()
          .map(line -> line.strip().split("\\s+"))
          .filter(row -> row[3].equals("0A") && sockets.contains("socket:[" + row[9] + "]"))
          .forEach(row -> addresses.add(row[1]));
    }
    return addresses;
  }

  static boolean isLoopback(String address) {
    return address.matches("((0{16}FFFF0000)?0100007F|0{24}01000000):.*");
  }
}
