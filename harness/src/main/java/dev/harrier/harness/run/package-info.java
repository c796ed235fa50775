/** Drives a run from its plan to its folder of reports. */
@NullMarked
package dev.harrier.harness.run;

import org.jspecify.annotations.NullMarked;
