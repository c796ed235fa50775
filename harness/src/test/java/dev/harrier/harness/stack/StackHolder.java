package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A harness in a JVM of its own that starts a stack and waits to be killed. */
public final class StackHolder {
  private StackHolder() {}

  /** Returns once the stack is up. Its temporary folders are made in {@code folder/tmp}. */
  public static Child start(StackKind kind, Path folder) throws IOException {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    // Under root, PostgreSQL runs as another user, who must be able to reach its folder.
    assertThat(folder.toFile().setExecutable(true, false)).isTrue();
    Child child =
        Child.command(
                List.of(
                    System.getProperty("java.home") + "/bin/java",
                    "-XX:TieredStopAtLevel=1",
                    "-Djava.io.tmpdir=" + temporary,
                    "-cp",
                    System.getProperty("java.class.path"),
                    StackHolder.class.getName(),
                    kind.name(),
                    folder.toString()),
                folder.resolve("holder.log"))
            .start();
    await()
        .atMost(Duration.ofMinutes(3))
        .until(() -> child.tail(100).contains("Holding") || !child.isAlive());
    assertThat(child.isAlive()).as(child.tail(100)).isTrue();
    return child;
  }

  public static void main(String[] arguments) throws InterruptedException {
    Stack stack =
        Stacks.start(
            StackContract.request(StackKind.parse(arguments[0]), Path.of(arguments[1])),
            System.out::println);
    if (stack.info().kind() == StackKind.NATIVE) {
      // The hardest to clear up: its children leave its group, and paused they cannot follow it.
      stack.store(PostgresStore.ID).pause();
    }
    System.out.println("Holding");
    Thread.sleep(Duration.ofMinutes(2).toMillis());
    System.exit(1);
  }
}
