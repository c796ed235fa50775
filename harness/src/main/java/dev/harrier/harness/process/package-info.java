/** Child processes, ports and folders that never outlive the harness. */
@NullMarked
package dev.harrier.harness.process;

import org.jspecify.annotations.NullMarked;
