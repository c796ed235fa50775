/** Latency, phases and states over time. */
@NullMarked
package dev.harrier.harness.check.timeline;

import org.jspecify.annotations.NullMarked;
