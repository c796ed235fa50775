/** Toxiproxy's client. */
@NullMarked
package dev.harrier.harness.stack.toxiproxy;

import org.jspecify.annotations.NullMarked;
