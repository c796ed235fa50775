/** Reads the chain of settings and turns it into checked connection details. */
@NullMarked
package dev.harrier.consumer.internal.settings;

import org.jspecify.annotations.NullMarked;
