/** Takes each delivery from its channel through a handler to its acknowledgement. */
@NullMarked
package dev.harrier.consumer.internal.work;

import org.jspecify.annotations.NullMarked;
