/** The checkers, and the verdict that follows from them. */
@NullMarked
package dev.harrier.harness.check.rules;

import org.jspecify.annotations.NullMarked;
