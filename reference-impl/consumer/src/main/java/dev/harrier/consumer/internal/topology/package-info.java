/** Declares and retires queues. */
@NullMarked
package dev.harrier.consumer.internal.topology;

import org.jspecify.annotations.NullMarked;
