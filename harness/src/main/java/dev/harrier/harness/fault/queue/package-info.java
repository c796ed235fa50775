/** Faults on queues. */
@NullMarked
package dev.harrier.harness.fault.queue;

import org.jspecify.annotations.NullMarked;
