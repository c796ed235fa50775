package dev.harrier.harness.stack;

import java.nio.file.Path;

class NativeStackTest extends StackContract {
  @Override
  Stack startStack(Path logs) {
    return Stacks.start(request(StackKind.NATIVE, logs), line -> {});
  }
}
