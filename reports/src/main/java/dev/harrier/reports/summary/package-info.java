/** The stored summary of one run, which is all that reports and comparisons read. */
@NullMarked
package dev.harrier.reports.summary;

import org.jspecify.annotations.NullMarked;
