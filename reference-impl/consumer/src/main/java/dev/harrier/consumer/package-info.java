/** The library's public API, which starts at {@link dev.harrier.consumer.Broker}. */
@NullMarked
package dev.harrier.consumer;

import org.jspecify.annotations.NullMarked;
