/** Measures contenders side by side, and reports their medians, spreads and ratios. */
@NullMarked
package dev.harrier.benchmarks.frame;

import org.jspecify.annotations.NullMarked;
