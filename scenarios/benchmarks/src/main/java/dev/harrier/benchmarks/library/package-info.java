/** The consumer library beside Spring AMQP and the plain client. */
@NullMarked
package dev.harrier.benchmarks.library;

import org.jspecify.annotations.NullMarked;
