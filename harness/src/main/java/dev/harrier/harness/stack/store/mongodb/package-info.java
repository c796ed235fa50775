/** MongoDB as the store for subjects that use it. */
@NullMarked
package dev.harrier.harness.stack.store.mongodb;

import org.jspecify.annotations.NullMarked;
