/** Finds, fetches and caches server programs. */
@NullMarked
package dev.harrier.harness.stack.install;

import org.jspecify.annotations.NullMarked;
