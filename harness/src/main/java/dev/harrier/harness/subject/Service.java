package dev.harrier.harness.subject;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One program of a subject, of which a scenario runs several instances.
 *
 * @param folder where the command runs
 * @param startsWithin how long an instance may take to subscribe
 */
public record Service(
    List<Template> command,
    Map<String, Template> env,
    Path folder,
    Duration startsWithin,
    StopSettings stop,
    List<String> workQueues) {
  /** A command, the service's own or another, in its folder and environment. */
  public Invocation invocation(List<Template> words, Map<String, String> placeholders) {
    Map<String, String> environment = new LinkedHashMap<>();
    env.forEach((variable, value) -> environment.put(variable, value.render(placeholders::get)));
    return new Invocation(
        words.stream().map(word -> word.render(placeholders::get)).toList(), folder, environment);
  }

  Stream<Template.Slot> slots() {
    return Stream.concat(command.stream(), env.values().stream())
        .flatMap(template -> template.slots().stream());
  }
}
