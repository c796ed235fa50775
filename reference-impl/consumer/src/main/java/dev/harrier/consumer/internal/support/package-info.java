/** Small tools that know nothing of the rest of the library. */
@NullMarked
package dev.harrier.consumer.internal.support;

import org.jspecify.annotations.NullMarked;
