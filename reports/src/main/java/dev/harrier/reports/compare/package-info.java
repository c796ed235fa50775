/** Decides whether one release is worse than another, and tells change from noise. */
@NullMarked
package dev.harrier.reports.compare;

import org.jspecify.annotations.NullMarked;
