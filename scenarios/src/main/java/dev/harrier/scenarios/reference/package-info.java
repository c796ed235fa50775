/** The subject that every scenario must pass: the consumer library on its default settings. */
@NullMarked
package dev.harrier.scenarios.reference;

import org.jspecify.annotations.NullMarked;
