/** Reads Redis's protocol, RESP 2 and 3. */
@NullMarked
package dev.harrier.harness.codec.resp;

import org.jspecify.annotations.NullMarked;
