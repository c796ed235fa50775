/** PostgreSQL as a store. */
@NullMarked
package dev.harrier.harness.stack.store.postgres;

import org.jspecify.annotations.NullMarked;
