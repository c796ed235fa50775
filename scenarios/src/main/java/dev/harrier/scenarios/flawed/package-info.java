/**
 * Consumers as people really write them on the plain client, each with the flaw that its name
 * tells.
 */
@NullMarked
package dev.harrier.scenarios.flawed;

import org.jspecify.annotations.NullMarked;
