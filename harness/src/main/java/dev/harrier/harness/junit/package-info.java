/** Runs scenarios as JUnit Jupiter tests, and asserts on their results. */
@NullMarked
package dev.harrier.harness.junit;

import org.jspecify.annotations.NullMarked;
