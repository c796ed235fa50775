/** The record of a run: a versioned, append-only file from which everything is judged. */
@NullMarked
package dev.harrier.harness.ledger;

import org.jspecify.annotations.NullMarked;
