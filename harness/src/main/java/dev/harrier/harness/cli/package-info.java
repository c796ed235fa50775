/** The command line: one class for each command. */
@NullMarked
package dev.harrier.harness.cli;

import org.jspecify.annotations.NullMarked;
