/** Turns a ledger into a verdict and its measurements. It reads the ledger and nothing else. */
@NullMarked
package dev.harrier.harness.check;

import org.jspecify.annotations.NullMarked;
