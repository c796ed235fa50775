/** Joins the inbox and the outbox to Spring's transactions. */
@NullMarked
package dev.harrier.spring.internal.transaction;

import org.jspecify.annotations.NullMarked;
