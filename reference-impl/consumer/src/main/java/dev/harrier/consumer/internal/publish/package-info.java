/** Publishes with confirms, resends and deadlines. */
@NullMarked
package dev.harrier.consumer.internal.publish;

import org.jspecify.annotations.NullMarked;
