/** Ends TLS at the relay, with certificates that are made for the run. */
@NullMarked
package dev.harrier.harness.wire.tls;

import org.jspecify.annotations.NullMarked;
