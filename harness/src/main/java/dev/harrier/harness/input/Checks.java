package dev.harrier.harness.input;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that checks one component of its record by itself. A constructor runs only
 * once all components are sound, while this method's mistake is reported together with the others.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Checks {
  /** The component's name. */
  String value();
}
