/** Connections that carry requests and replies: those to stores and APIs. */
@NullMarked
package dev.harrier.harness.wire.exchange;

import org.jspecify.annotations.NullMarked;
