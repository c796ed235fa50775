/** Puts the starter's parts together as beans. */
@NullMarked
package dev.harrier.spring.internal;

import org.jspecify.annotations.NullMarked;
