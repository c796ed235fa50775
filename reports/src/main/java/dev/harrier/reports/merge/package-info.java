/** Makes one suite of the folders that its shards wrote. */
@NullMarked
package dev.harrier.reports.merge;

import org.jspecify.annotations.NullMarked;
