package dev.harrier.reports.summary;

import java.util.Locale;

/** How enum constants are stored: {@code NOT_JUDGED} is {@code not-judged}. */
public final class Spelling {
  private Spelling() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
