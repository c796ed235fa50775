/** Turns Boot's settings into the library's, and refuses those that it cannot honour. */
@NullMarked
package dev.harrier.spring.internal.settings;

import org.jspecify.annotations.NullMarked;
