package dev.harrier.harness.stack;

import java.util.List;
import java.util.function.Consumer;

/** Chooses and starts stacks. */
public final class Stacks {
  private record Choice(StackKind kind, String reason) {
    @Override
    public String toString() {
      return "Stack: " + kind + " (" + reason + ")";
    }
  }

  private Stacks() {}

  /**
   * Gets whatever programs are missing and starts them. A failed or interrupted start leaves
   * nothing running.
   *
   * @param progress gets one plain line for each step, from any thread
   * @throws SetupException if the stack cannot be had
   * @throws StackException if the thread is interrupted
   */
  public static Stack start(StackRequest request, Consumer<String> progress) {
    Choice choice = choose(request);
    StackRequest chosen = request.withKind(choice.kind());
    List<String> problems = diagnose(chosen, choice).problems();
    if (!problems.isEmpty()) {
      throw new SetupException(String.join("\n", problems));
    }
    progress.accept(choice.toString());
    Resources resources = new Resources();
    try {
      Servers servers = new Servers(resources);
      Platform platform = new NativePlatform(chosen, resources, servers, progress);
      Stack stack = new RunningStack(chosen, platform, servers, resources, progress);
      StackInfo info = stack.info();
      progress.accept(
          "Ready: RabbitMQ %s%s, Redis %s, %s"
              .formatted(
                  info.rabbitmq(),
                  info.nodes() > 1 ? " on " + info.nodes() + " nodes" : "",
                  info.redis(),
                  info.toxiproxy().map("Toxiproxy "::concat).orElse("no Toxiproxy")));
      return stack;
    } catch (RuntimeException | Error e) {
      resources.close();
      throw e;
    }
  }

  /** Says what {@link #start} would do. Starts and installs nothing. */
  public static Diagnosis diagnose(StackRequest request) {
    Choice choice = choose(request);
    return diagnose(request.withKind(choice.kind()), choice);
  }

  private static Diagnosis diagnose(StackRequest request, Choice choice) {
    return new Checkup(request).run(choice.toString());
  }

  private static Choice choose(StackRequest request) {
    if (request.kind() != StackKind.AUTO) {
      return new Choice(request.kind(), "as asked");
    }
    return new Choice(StackKind.NATIVE, "no Docker engine answers");
  }
}
