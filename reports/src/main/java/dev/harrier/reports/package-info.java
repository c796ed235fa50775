/** The entry points that write reports and compare runs. */
@NullMarked
package dev.harrier.reports;

import org.jspecify.annotations.NullMarked;
