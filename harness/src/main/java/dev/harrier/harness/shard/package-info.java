/**
 * Splits a suite's runs, a search's seeds or one scenario's load among machines that never talk.
 */
@NullMarked
package dev.harrier.harness.shard;

import org.jspecify.annotations.NullMarked;
