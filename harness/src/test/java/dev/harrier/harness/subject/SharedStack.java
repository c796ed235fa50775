package dev.harrier.harness.subject;

import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives tests a fresh {@link Sandbox}, with PostgreSQL, or the one stack that they all share. */
public final class SharedStack implements ParameterResolver {
  private static final ExtensionContext.Namespace OWN =
      ExtensionContext.Namespace.create(SharedStack.class);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return Set.of(Sandbox.class, Stack.class).contains(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    ExtensionContext.Store shared = context.getRoot().getStore(OWN);
    TempFolder logs = shared.computeIfAbsent("logs", key -> logFolder(), TempFolder.class);
    Stack stack =
        shared.computeIfAbsent(
            "stack", key -> Stacks.start(StackRequest.of(logs.path()), line -> {}), Stack.class);
    if (parameter.getParameter().getType() == Stack.class) {
      return stack;
    }
    return context
        .getStore(OWN)
        .computeIfAbsent("sandbox", key -> stack.openSandbox(PostgresStore.ID), Sandbox.class);
  }

  private static TempFolder logFolder() {
    try {
      return TempFolder.create("test-logs");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
