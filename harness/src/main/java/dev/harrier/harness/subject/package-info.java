/** The subject file: which command to run, what to send it, and where its effects can be read. */
@NullMarked
package dev.harrier.harness.subject;

import org.jspecify.annotations.NullMarked;
