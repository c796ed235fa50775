package dev.harrier.reports.summary;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one offending message.
 *
 * @param problem what is wrong, such as {@code acknowledged but never applied}
 */
public record Story(String id, String problem, List<Line> lines) {
  /** One event; it has no time if it was only found at the end, as an effect is. */
  public record Line(@MayBeAbsent @Nullable Long atMillis, String text) {}
}
