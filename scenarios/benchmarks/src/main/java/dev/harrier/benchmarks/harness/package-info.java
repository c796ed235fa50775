/** The harness's rows: its load, its relay and its checker, each beside a peer. */
@NullMarked
package dev.harrier.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
