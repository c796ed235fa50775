/** Reads HTTP/1.1 and 1.0. */
@NullMarked
package dev.harrier.harness.codec.http;

import org.jspecify.annotations.NullMarked;
