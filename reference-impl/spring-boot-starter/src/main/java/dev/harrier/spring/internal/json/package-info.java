/** Reads and writes payloads with whichever Jackson the application has. */
@NullMarked
package dev.harrier.spring.internal.json;

import org.jspecify.annotations.NullMarked;
