package dev.harrier.harness.junit;

import java.util.Objects;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives test methods a {@link Harrier} parameter. All tests of one JVM share it, and so share one
 * stack and one output folder.
 */
public final class HarrierExtension implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Harrier.class;
  }

  @Override
  @SuppressWarnings("deprecation") // Its successor is missing from JUnit 5.
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return Objects.requireNonNull(
            context
                .getRoot()
                .getStore(ExtensionContext.Namespace.create(HarrierExtension.class))
                .getOrComputeIfAbsent(
                    Shared.class, type -> new Shared(Harrier.fromSystem()), Shared.class))
        .harrier();
  }

  /** Before 5.13, JUnit closes only its own type, and a shard that is not closed is unfinished. */
  @SuppressWarnings("deprecation")
  private record Shared(Harrier harrier)
      implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    @Override
    public void close() {
      harrier.close();
    }
  }
}
