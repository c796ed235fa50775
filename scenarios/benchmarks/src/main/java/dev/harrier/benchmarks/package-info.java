/** The list of benchmarks. */
@NullMarked
package dev.harrier.benchmarks;

import org.jspecify.annotations.NullMarked;
