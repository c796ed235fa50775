package dev.harrier.harness.subject;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.input.Names;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One effect that a message must have, and where it shows.
 *
 * @param name by default the kind of its source, with a number from the second of a kind on
 * @param lag how long to wait for a missing effect; by default the run's evidence decides
 * @param queues the work queues whose messages must have it; by default all
 * @param promise by default the subject's
 * @param values for fields of its records, what each must hold, in the message's placeholders
 */
public record EffectEntry(
    @Nullable String name,
    @Inline EffectSpec source,
    @Nullable Duration lag,
    @Default("[]") List<String> queues,
    SubjectFile.@Nullable Promise promise,
    @Default("{}") Map<String, Template> values) {

  @Checks("name")
  static void checkName(String name) {
    if (!name.matches("[A-Za-z][\\w-]{0,39}")) {
      throw new IllegalArgumentException(
          "name becomes part of a placeholder: use a letter, and then up to 39 letters, digits, dashes and underscores.");
    }
  }

  public boolean isDueFor(String queue) {
    return queues.isEmpty() || queues.contains(queue);
  }

  String kind() {
    Named named = source.getClass().getAnnotation(Named.class);
    return named == null ? Names.kebab(source.getClass().getSimpleName()) : named.value();
  }
}
