/** The seam for servers in which subjects keep data. */
@NullMarked
package dev.harrier.harness.stack.store;

import org.jspecify.annotations.NullMarked;
