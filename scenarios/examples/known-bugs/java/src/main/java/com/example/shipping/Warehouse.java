package com.example.shipping;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** The work of these services: one slow call that ships some orders. */
final class Warehouse {
  private Warehouse() {}

  /** Also keeps the service's own record, in the form of {@code ordinary/python/journal.py}. */
  static void ship(List<String> orders) throws IOException, InterruptedException {
    Thread.sleep(Long.parseLong(System.getenv("WORK_MILLIS")));
    for (String order : orders) {
      String attempt = order + " " + UUID.randomUUID();
      append("JOURNAL", "begin " + attempt);
      append("SHIPMENTS", order);
      append("JOURNAL", "end " + attempt);
    }
  }

  private static void append(String fileVariable, String line) throws IOException {
    String file = System.getenv(fileVariable);
    if (file != null) {
      Files.writeString(Path.of(file), line + "\n", CREATE, APPEND);
    }
  }
}
