/** Starts and watches a server on any platform. */
@NullMarked
package dev.harrier.harness.stack.server;

import org.jspecify.annotations.NullMarked;
