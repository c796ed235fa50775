/** A verdict's causes, stories and advice. */
@NullMarked
package dev.harrier.harness.check.explain;

import org.jspecify.annotations.NullMarked;
