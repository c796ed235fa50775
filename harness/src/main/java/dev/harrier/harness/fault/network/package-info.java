/** Faults on an instance's connections. */
@NullMarked
package dev.harrier.harness.fault.network;

import org.jspecify.annotations.NullMarked;
