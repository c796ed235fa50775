/** Keeps a consumer subscribed, or drains it, as its lifecycle demands. */
@NullMarked
package dev.harrier.consumer.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
