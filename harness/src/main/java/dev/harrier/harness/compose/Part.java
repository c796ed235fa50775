package dev.harrier.harness.compose;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The parts of an address, and what variables and connection strings call them. */
enum Part {
  HOST("HOST(NAME)?S?|SERVERS?|ADDR|ADDRESS(ES)?|ENDPOINT|DATASOURCE"),
  PORT("PORT"),
  USER("(DEFAULT|ROOT|INITDBROOT|AUTH)?(USER(NAME|ID)?|LOGIN|UID)"),
  PASSWORD("(DEFAULT|ROOT|INITDBROOT|AUTH)?(PASS(WORD|WD)?|PWD)"),
  /** The broker's is its vhost. */
  DATABASE("(INITDB|DEFAULT)?(DB|DATABASE)(NAME|INDEX)?|NAME|(DEFAULT)?(VHOST|VIRTUALHOST)");

  final String names;

  Part(String names) {
    this.names = names;
  }

  static Optional<Part> named(String name) {
    return Stream.of(values()).filter(part -> squash(name).matches(part.names)).findFirst();
  }

  /** In capitals and without separators, so that DB_HOST, db.host and Db__Host are the same. */
  static String squash(String name) {
    return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
  }
}
