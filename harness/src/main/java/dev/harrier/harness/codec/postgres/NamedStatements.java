package dev.harrier.harness.codec.postgres;

import java.util.LinkedHashMap;
import java.util.Map;

/** A connection's prepared statements, or its portals. When full, it forgets the longest unused. */
final class NamedStatements {
  private static final int MOST_CHARACTERS = 8 << 20;
  private static final int ENTRY_OVERHEAD = 256;

  /** The text is the SQL, and for a portal its parameters too. */
  record Entry(Statement statement, String text) {}

  private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
  private int characters;

  Entry get(String name) {
    return entries.getOrDefault(name, new Entry(Statement.UNKNOWN, ""));
  }

  void put(String name, Statement statement, String text) {
    remove(name);
    Entry entry = new Entry(statement, text);
    entries.put(name, entry);
    characters += size(name, entry);
    while (characters > MOST_CHARACTERS) {
      remove(entries.keySet().iterator().next());
    }
  }

  void remove(String name) {
    Entry entry = entries.remove(name);
    if (entry != null) {
      characters -= size(name, entry);
    }
  }

  private static int size(String name, Entry entry) {
    Statement statement = entry.statement();
    int parsed = statement.label().length() + statement.name().length();
    return ENTRY_OVERHEAD + name.length() + parsed + entry.text().length();
  }
}
