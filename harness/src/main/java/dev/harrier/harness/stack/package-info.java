/** Gets, starts and controls the broker, stores and proxy that a run needs. */
@NullMarked
package dev.harrier.harness.stack;

import org.jspecify.annotations.NullMarked;
