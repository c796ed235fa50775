/** What one reading of a ledger tells of each message and fault. */
@NullMarked
package dev.harrier.harness.check.replay;

import org.jspecify.annotations.NullMarked;
