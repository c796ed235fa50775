/** Faults on the broker. */
@NullMarked
package dev.harrier.harness.fault.broker;

import org.jspecify.annotations.NullMarked;
