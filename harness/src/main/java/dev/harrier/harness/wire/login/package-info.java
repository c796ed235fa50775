/** Turns the login that is built into a service into that of the run's own space. */
@NullMarked
package dev.harrier.harness.wire.login;

import org.jspecify.annotations.NullMarked;
