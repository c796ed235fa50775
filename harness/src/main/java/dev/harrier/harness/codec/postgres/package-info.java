/** Reads PostgreSQL's simple and extended query protocols. */
@NullMarked
package dev.harrier.harness.codec.postgres;

import org.jspecify.annotations.NullMarked;
