/** Replaces sick instances and adds to a group that is behind, without a person. */
@NullMarked
package dev.harrier.fleet.heal;

import org.jspecify.annotations.NullMarked;
