/** Redis as a store. */
@NullMarked
package dev.harrier.harness.stack.store.redis;

import org.jspecify.annotations.NullMarked;
