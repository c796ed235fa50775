/** Finds stored runs and groups them by scenario. */
@NullMarked
package dev.harrier.reports.suite;

import org.jspecify.annotations.NullMarked;
