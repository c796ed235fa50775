package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.redis.RedisStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The native stack when things go wrong. */
@EnabledIf("dev.harrier.harness.stack.StackContract#nativeIsOwed")
@Tag("slow")
class NativeFailuresIT {
  @TempDir Path folder;

  /** Other tests of this JVM share a stack, which is not this one's to count or to kill. */
  private final List<ProcessHandle> others = ProcessHandle.current().children().toList();

  private StackRequest request() {
    return StackContract.request(StackKind.NATIVE, folder);
  }

  private List<ProcessHandle> servers() {
    return ProcessHandle.current()
        .children()
        .filter(child -> !others.contains(child))
        .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()))
        .filter(process -> !process.info().commandLine().orElse("").contains("harrier-reaper"))
        .toList();
  }

  @Test
  void unaskedDeathsAndAlarmsAreRemembered() {
    List<String> said = new CopyOnWriteArrayList<>();
    try (Stack stack =
        Stacks.start(
            request().withBrokerConfig(Map.of("disk_free_limit.absolute", "1000000GB")),
            said::add)) {
      assertThat(said).noneMatch(line -> line.contains("probe does not work"));
      await()
          .untilAsserted(
              () ->
                  assertThat(stack.problems())
                      .singleElement()
                      .asString()
                      .contains("ran short of disk"));

      servers().stream()
          .filter(
              process ->
                  process
                      .info()
                      .command()
                      .orElse("")
                      .matches(".*/(beam.smp|toxiproxy-server|redis-[a-z-]*)"))
          .forEach(ProcessHandle::destroyForcibly);
      await().until(() -> stack.problems().size() == 4);
      stack.store(RedisStore.ID).start();

      assertThat(String.join("\n", stack.problems()))
          .contains(
              "RabbitMQ died unasked",
              "Redis died unasked",
              "Toxiproxy died unasked",
              "ran short of disk");
    }
    assertThat(servers()).isEmpty();
  }

  @Test
  void aBrokerThatCannotBootSaysWhyAndLeavesNothing() {
    assertThatThrownBy(
            () -> Stacks.start(request().withBrokerConfig(Map.of("hartbeat", "5")), line -> {}))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("RabbitMQ failed to start", "hartbeat");
    assertThat(servers()).isEmpty();
  }

  @Test
  void anInterruptedStartLeavesNothing() throws Exception {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Thread starter = new Thread(() -> Stacks.start(request(), line -> {}));
    starter.setUncaughtExceptionHandler((thread, thrown) -> failure.set(thrown));
    starter.start();
    await()
        .atMost(Duration.ofMinutes(3))
        .until(() -> Files.exists(folder.resolve("rabbitmq-1.log")));

    starter.interrupt();
    starter.join(5_000);

    assertThat(failure.get()).isInstanceOf(StackException.class);
    assertThat(servers()).isEmpty();
  }

  @Test
  void everythingIsGoneWithinTenSecondsOfTheHarnessBeingKilled() throws Exception {
    try (Child harness = StackHolder.start(StackKind.NATIVE, folder)) {
      List<ProcessHandle> processes =
          ProcessHandle.of(harness.pid()).orElseThrow().descendants().toList();
      assertThat(processes).hasSizeGreaterThan(5);
      assertThat(folder.resolve("tmp")).isNotEmptyDirectory();

      harness.signal(Signal.KILL);

      await()
          .atMost(Duration.ofSeconds(10))
          .until(() -> processes.stream().allMatch(process -> process.info().command().isEmpty()));
      assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }
  }
}
