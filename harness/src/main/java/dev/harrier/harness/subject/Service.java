package dev.harrier.harness.subject;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One program of a subject, of which a scenario runs several instances.
 *
 * @param command empty for an image that runs its own
 * @param folder where the command runs
 * @param startsWithin how long an instance may take to subscribe
 * @param instances null leaves their number to the scenario
 * @param builtInSecrets the passwords under {@code addresses}
 * @param path where the file describes it, such as {@code services.0.}; empty for the top
 */
public record Service(
    String name,
    List<Template> command,
    @Nullable String image,
    ContainerSettings container,
    Map<String, Template> env,
    Path folder,
    Duration startsWithin,
    StopSettings stop,
    @Nullable Integer instances,
    List<String> workQueues,
    boolean servesHttp,
    List<String> builtInSecrets,
    String path) {
  /** The name of a subject's only service. */
  public static final String ONLY = "consumer";

  /** The name of its instance with this number, counting from 1. */
  public String instanceName(int number) {
    return name + "-" + number;
  }

  /** A command, the service's own or another, in its folder and environment. */
  public Invocation invocation(List<Template> words, Map<String, String> placeholders) {
    Map<String, String> environment = new LinkedHashMap<>();
    env.forEach((variable, value) -> environment.put(variable, value.render(placeholders::get)));
    return new Invocation(
        words.stream().map(word -> word.render(placeholders::get)).toList(),
        folder,
        environment,
        builtInSecrets);
  }

  Stream<Template.Slot> slots() {
    return Stream.concat(command.stream(), env.values().stream())
        .flatMap(template -> template.slots().stream());
  }

  Service consuming(List<String> queues) {
    return new Service(
        name,
        command,
        image,
        container,
        env,
        folder,
        startsWithin,
        stop,
        instances,
        queues,
        servesHttp,
        builtInSecrets,
        path);
  }

  /** The values that differ from one service to the next. */
  public Map<String, String> placeholders() {
    Map<String, String> values = new HashMap<>(Map.of("folder", folder.toString()));
    workQueues.stream().findFirst().ifPresent(queue -> values.put("queue", queue));
    return values;
  }
}
