/** Faults on stores. */
@NullMarked
package dev.harrier.harness.fault.store;

import org.jspecify.annotations.NullMarked;
