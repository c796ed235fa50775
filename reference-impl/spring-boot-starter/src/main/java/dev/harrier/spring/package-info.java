/** The library in a Spring Boot service. Start at {@link dev.harrier.spring.HarrierListener}. */
@NullMarked
package dev.harrier.spring;

import org.jspecify.annotations.NullMarked;
