package dev.harrier.consumer;

import java.util.ServiceLoader;

/** The seam through which the API finds its implementation. Applications have no use for it. */
public interface Implementation {
  /** Backs {@link Broker#builder(String)}. */
  Broker.Builder brokerBuilder(String name);

  /** Backs {@link Roster#open}. */
  Roster roster(String redisUrl);

  /** Finds the implementation in this library's jar. */
  static Implementation load() {
    return ServiceLoader.load(Implementation.class, Implementation.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("the jar lacks its META-INF/services entry"));
  }
}
