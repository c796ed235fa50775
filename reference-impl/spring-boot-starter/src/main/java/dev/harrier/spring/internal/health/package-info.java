/** Shows the consumers in Actuator. */
@NullMarked
package dev.harrier.spring.internal.health;

import org.jspecify.annotations.NullMarked;
