/** MariaDB as the store for subjects that use it or MySQL. */
@NullMarked
package dev.harrier.harness.stack.store.mysql;

import org.jspecify.annotations.NullMarked;
