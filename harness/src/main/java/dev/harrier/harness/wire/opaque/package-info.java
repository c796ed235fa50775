/** Bytes that the relay does not read. */
@NullMarked
package dev.harrier.harness.wire.opaque;

import org.jspecify.annotations.NullMarked;
