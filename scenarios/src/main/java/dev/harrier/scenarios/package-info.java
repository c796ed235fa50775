/** The runnable jar's entry point. */
@NullMarked
package dev.harrier.scenarios;

import org.jspecify.annotations.NullMarked;
