/** Puts the parts together behind the public API. */
@NullMarked
package dev.harrier.consumer.internal.broker;

import org.jspecify.annotations.NullMarked;
