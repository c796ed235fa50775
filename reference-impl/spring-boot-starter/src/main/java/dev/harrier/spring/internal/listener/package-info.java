/** Finds the annotated methods, and runs a consumer for each. */
@NullMarked
package dev.harrier.spring.internal.listener;

import org.jspecify.annotations.NullMarked;
