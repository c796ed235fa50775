/** Faults on an instance's process. */
@NullMarked
package dev.harrier.harness.fault.process;

import org.jspecify.annotations.NullMarked;
