package dev.harrier.reports.summary;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum whose constants are stored in lower case: {@code NOT_JUDGED} is {@code not-judged}. */
public interface Spelling {

  @JsonValue
  default String text() {
    return of((Enum<?>) this);
  }

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
