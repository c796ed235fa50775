/** Talks to Redis, with a deadline on every call. */
@NullMarked
package dev.harrier.consumer.internal.redis;

import org.jspecify.annotations.NullMarked;
