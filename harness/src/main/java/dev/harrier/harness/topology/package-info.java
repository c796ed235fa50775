/**
 * Declares or imports a subject's queues, and says what part each queue plays in a message's fate.
 */
@NullMarked
package dev.harrier.harness.topology;

import org.jspecify.annotations.NullMarked;
