/** Turns numbers and lists into text for people, the same in every locale. */
@NullMarked
package dev.harrier.reports.format;

import org.jspecify.annotations.NullMarked;
