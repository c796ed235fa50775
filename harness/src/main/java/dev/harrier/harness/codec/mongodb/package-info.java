/** MongoDB's wire protocol. */
@NullMarked
package dev.harrier.harness.codec.mongodb;

import org.jspecify.annotations.NullMarked;
