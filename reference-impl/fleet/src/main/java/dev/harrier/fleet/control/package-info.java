/** Reads the fleet from presence, and steers it by leaving orders in Redis. */
@NullMarked
package dev.harrier.fleet.control;

import org.jspecify.annotations.NullMarked;
