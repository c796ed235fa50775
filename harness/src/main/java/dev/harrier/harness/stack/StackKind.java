package dev.harrier.harness.stack;

import java.util.Locale;

/** Where a stack's programs come from. */
public enum StackKind {
  /** Docker where an engine answers, else native. Never the kind of a started stack. */
  AUTO,
  DOCKER,
  NATIVE,
  EXTERNAL;

  /** Reads a kind in any letter case, or throws {@link SetupException}. */
  public static StackKind parse(String text) {
    for (StackKind kind : values()) {
      if (kind.name().equalsIgnoreCase(text.strip())) {
        return kind;
      }
    }
    throw new SetupException(
        "unknown stack \"" + text + "\". Use auto, docker, native or external.");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
