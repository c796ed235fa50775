/** Any protocol that Harrier does not read. */
@NullMarked
package dev.harrier.harness.codec.opaque;

import org.jspecify.annotations.NullMarked;
