/** Carries out the orders that the fleet tool leaves in Redis. */
@NullMarked
package dev.harrier.consumer.internal.steering;

import org.jspecify.annotations.NullMarked;
