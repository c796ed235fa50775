/**
 * The search for failures under random faults, and their shrinking to the fewest that still fail.
 */
@NullMarked
package dev.harrier.harness.explore;

import org.jspecify.annotations.NullMarked;
