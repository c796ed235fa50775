package dev.harrier.harness.input;

import java.util.List;
import java.util.ServiceLoader;

/**
 * Adds faults or effect sources. Harrier finds each implementation through {@link ServiceLoader},
 * its own as well as those on a user's class path.
 */
public interface Plugin {
  /** A record's name, in kebab case, is what a file calls it, and its components are its keys. */
  List<Class<? extends Record>> records();
}
