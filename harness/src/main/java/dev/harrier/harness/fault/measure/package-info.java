/** Steps that run a command or take a measurement. */
@NullMarked
package dev.harrier.harness.fault.measure;

import org.jspecify.annotations.NullMarked;
