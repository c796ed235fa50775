/** The running copies of a subject, each a real child process behind its own links. */
@NullMarked
package dev.harrier.harness.instance;

import org.jspecify.annotations.NullMarked;
