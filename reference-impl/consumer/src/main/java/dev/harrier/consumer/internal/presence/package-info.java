/** Shows consumers to the outside: presence in Redis, and the audit trail. */
@NullMarked
package dev.harrier.consumer.internal.presence;

import org.jspecify.annotations.NullMarked;
