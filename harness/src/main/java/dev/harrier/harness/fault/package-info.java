/** What can be done to a running subject, its network and its broker. One fault, one file. */
@NullMarked
package dev.harrier.harness.fault;

import org.jspecify.annotations.NullMarked;
