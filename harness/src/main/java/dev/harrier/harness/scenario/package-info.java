/** The scenario model, as YAML and as a builder, and the catalogue of built-in files. */
@NullMarked
package dev.harrier.harness.scenario;

import org.jspecify.annotations.NullMarked;
