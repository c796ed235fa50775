/** Servers in containers. */
@NullMarked
package dev.harrier.harness.stack.docker;

import org.jspecify.annotations.NullMarked;
