/** Binds YAML to records, with errors that point at the line, for scenario and subject files. */
@NullMarked
package dev.harrier.harness.input;

import org.jspecify.annotations.NullMarked;
