package dev.harrier.harness.stack.store.mysql;

import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.install.Folders;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.SetupCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A MariaDB data folder and the way to run the server on it. */
record MysqlHome(Installation mariadb, Path folder) {
  /**
   * Makes the system tables and the administrator. Unlike mariadb-install-db, it leaves out the
   * help texts, the sys schema and the accounts that have no password.
   */
  void initialise(List<String> options, String password) {
    try {
      Files.createDirectory(folder.resolve("data"));
      String script =
          String.join(
              "\n",
              "CREATE DATABASE mysql;",
              "USE mysql;",
              Files.readString(script("system_tables")),
              Files.readString(script("performance_tables")),
              "FLUSH PRIVILEGES;",
              "GRANT ALL ON *.* TO %s@'%%' IDENTIFIED BY '%s' WITH GRANT OPTION;\n"
                  .formatted(MysqlStore.ADMINISTRATOR, password));
      Folders.write(folder.resolve("bootstrap.sql"), script);
    } catch (IOException e) {
      throw new SetupException("cannot prepare MariaDB in " + folder + ": " + e, e);
    }
    List<String> words = new ArrayList<>(List.of("sh", "-c", "exec \"$@\" <bootstrap.sql", "sh"));
    words.addAll(command(options, List.of("--bootstrap")));
    new SetupCommand(folder, mariadb.environment()).run(words);
  }

  List<String> command(List<String> options, List<String> more) {
    List<String> words = new ArrayList<>();
    Collections.addAll(
        words,
        mariadb.program().toString(),
        "--no-defaults",
        // Root must say so to run the server. For anyone else, this option does nothing.
        "--user=root",
        "--basedir=" + base(),
        "--lc-messages-dir=" + script("system_tables").getParent(),
        "--datadir=" + folder.resolve("data"),
        "--tmpdir=" + folder);
    words.addAll(options);
    words.addAll(more);
    return words;
  }

  /** From MariaDB 11 on, the folder and the files are named mariadb in place of mysql. */
  private Path script(String name) {
    String glob = "share/{mysql,mariadb}/{mysql,mariadb}_" + name + ".sql";
    return Folders.glob(base(), glob).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new SetupException(
                    "%s is not part of a whole MariaDB: there is no %s/%s."
                        .formatted(mariadb.program(), base(), glob)));
  }

  private Path base() {
    try {
      return mariadb.program().toRealPath().resolve("../..").normalize();
    } catch (IOException e) {
      throw new SetupException("cannot read " + mariadb.program() + ": " + e, e);
    }
  }
}
