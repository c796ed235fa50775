package dev.harrier.harness.subject;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.Inline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One place where effects show, and how late.
 *
 * @param lag how long to wait for a missing effect; by default the run's evidence decides
 */
public record EffectEntry(@Inline EffectSpec source, @Nullable Duration lag) {}
