/** Self-contained HTML pages, and the data of their charts. */
@NullMarked
package dev.harrier.reports.html;

import org.jspecify.annotations.NullMarked;
