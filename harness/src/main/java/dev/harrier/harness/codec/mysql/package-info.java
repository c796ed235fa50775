/** The protocol of MySQL and MariaDB. */
@NullMarked
package dev.harrier.harness.codec.mysql;

import org.jspecify.annotations.NullMarked;
