package dev.harrier.harness.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class ChildTest {
  private static final Duration SOON = Duration.ofSeconds(10);

  @TempDir Path folder;

  private Launch shell(String script) {
    return Child.command(List.of("sh", "-c", script), folder.resolve("log"));
  }

  public static List<Long> pidsPrintedBy(Workload.Execution child, int count) {
    await().until(() -> child.tail(count).lines().count() == count);
    return child.tail(count).lines().map(Long::valueOf).toList();
  }

  /** A zombie, which only its parent can clear, has no command. */
  public static boolean runs(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  @Test
  void getsItsArgumentsFolderAndEnvironmentUnparsed() throws Exception {
    Path home = Files.createDirectory(folder.resolve("a b")).toRealPath();
    List<String> command =
        List.of("sh", "-c", "echo \"$1|$GIVEN|$HOME\"; pwd >&2; cat; exit 7", "sh", "$(id) * 'x'");
    try (Child child =
        Child.command(command, folder.resolve("logs/log"))
            .folder(home)
            .withoutVariables("HOME"::equals)
            .environment(Map.of("GIVEN", "a;b"))
            .start()) {
      assertThat(child.onExit().get(10, TimeUnit.SECONDS)).isEqualTo(7);
      assertThat(child.tail(5)).isEqualTo("$(id) * 'x'|a;b|\n" + home);
    }
  }

  @Test
  void aMissingProgramOrFolderIsNamed() {
    assertThatThrownBy(
            () -> Child.command(List.of("no-such-program"), folder.resolve("log")).start())
        .hasMessageContaining("\"no-such-program\" is not on PATH");
    assertThatThrownBy(() -> shell("true").folder(folder.resolve("absent")).start())
        .hasMessageContaining("absent does not exist");
  }

  @Test
  void aGrandchildIsStillLoggedAfterTheChildHasGone() throws Exception {
    try (Child child =
        shell("(until [ -e go ]; do sleep 0.01; done; echo late) &").folder(folder).start()) {
      assertThat(child.awaitExit(SOON)).isTrue();
      Files.createFile(folder.resolve("go"));

      await().untilAsserted(() -> assertThat(child.log()).hasContent("late"));
    }
  }

  @Test
  void aFloodIsCutAndDoesNotBlock() throws Exception {
    Child child = shell("head -c 20000000 /dev/zero; echo; echo last").logLimit(1000).start();
    try (child) {
      assertThat(child.awaitExit(SOON)).isTrue();
    }
    assertThat(child.log()).hasSize(1000);
    assertThat(child.logCutBecause()).contains("it passed its limit of 1,000 bytes");
    assertThat(child.tail(1)).isEqualTo("last");
  }

  @Test
  void aFullDiskIsNamed() throws Exception {
    assumeTrue(Files.exists(Path.of("/dev/full")), "needs Linux");
    Child child = Child.command(List.of("echo", "effect"), Path.of("/dev/full")).start();
    try (child) {
      assertThat(child.awaitExit(SOON)).isTrue();
    }
    assertThat(child.logCutBecause()).contains("No space left on device");
  }

  @Test
  void ctrlCMissesChildrenAndNothingOutlivesAKilledJvm() throws Exception {
    assumeTrue(Programs.find("setsid").isPresent(), "needs Linux");
    Path temporary = Files.createDirectory(folder.resolve("t m p"));
    Path will = folder.resolve("it's done");
    List<String> command =
        List.of(
            "nohup",
            System.getProperty("java.home") + "/bin/java",
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            System.getProperty("java.class.path"),
            Owner.class.getName(),
            will.toString());
    try (Child jvm = Child.command(command, folder.resolve("log")).start()) {
      List<Long> descendants = pidsPrintedBy(jvm, 3);
      jvm.signalAll(Signal.INT);
      await().until(() -> jvm.tail(1).equals("interrupted"));
      assertThat(descendants).allMatch(ChildTest::runs);
      assertThat(temporary).isNotEmptyDirectory();

      jvm.signalAll(Signal.KILL);

      await()
          .atMost(SOON)
          .untilAsserted(
              () -> {
                assertThat(descendants).noneMatch(ChildTest::runs);
                assertThat(temporary).isEmptyDirectory();
                assertThat(will).hasContent("kept");
              });
    }
  }

  /** Starts a family of processes, prints their pids, and lingers in its shutdown hook. */
  static final class Owner {
    public static void main(String[] arguments) throws Exception {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    System.out.println("interrupted");
                    LockSupport.parkNanos(Duration.ofMinutes(1).toNanos());
                  }));
      CleanupOnDeath.register("echo kept >> \"$1\"", arguments[0]);
      CleanupOnDeath.register("echo revoked >> \"$1\"", arguments[0]).close();
      Path log = TempFolder.create("test").path().resolve("log");
      try (Child hungUp = Child.command(List.of("sleep", "60"), log).start()) {
        hungUp.signal(Signal.HUP);
        assertThat(hungUp.awaitExit(SOON))
            .as("heard SIGHUP, though its parent ignores it")
            .isTrue();
      }
      Child child =
          Child.command(
                  List.of(
                      "sh",
                      "-c",
                      "echo $$; env -i sleep 60 & echo $!; setsid sleep 60 & echo $!; wait"),
                  log)
              .start();
      pidsPrintedBy(child, 3).forEach(System.out::println);
      Thread.sleep(60_000);
    }
  }
}
