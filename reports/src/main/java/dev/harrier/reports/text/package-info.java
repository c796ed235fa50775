/** Reports as Markdown, JUnit XML and plain text. */
@NullMarked
package dev.harrier.reports.text;

import org.jspecify.annotations.NullMarked;
