/** The operator's command line. */
@NullMarked
package dev.harrier.fleet;

import org.jspecify.annotations.NullMarked;
