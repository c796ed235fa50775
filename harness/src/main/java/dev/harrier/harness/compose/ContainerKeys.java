package dev.harrier.harness.compose;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Carries over how Compose runs and stops a service's container. The values are YAML.
 *
 * @param home the folder of the subject file
 */
record ContainerKeys(ComposeService service, Path home, Remarks remarks) {
  /** Those that the draft takes, and those that mean nothing in a run. */
  private static final Set<String> DEALT_WITH =
      Set.of(
          ("image build command entrypoint environment env_file extends init user working_dir volumes"
                  + " stop_signal stop_grace_period ports expose depends_on links restart networks"
                  + " container_name hostname healthcheck labels logging profiles deploy scale tty"
                  + " stdin_open pull_policy develop")
              .split(" ", -1));

  private static final Pattern TIME_PART = Pattern.compile("(\\d{1,6}(?:\\.\\d++)?)(us|ms|s|m|h)");
  private static final Map<String, Double> MILLIS =
      Map.of("us", 0.001, "ms", 1.0, "s", 1e3, "m", 6e4, "h", 3.6e6);

  Map<String, String> container() {
    Map<String, String> keys = new LinkedHashMap<>();
    if (service.at("entrypoint").isPresent()) {
      List<String> words = service.at("entrypoint").words();
      keys.put("entrypoint", DraftText.list(words.stream().map(SubjectDraft::literal).toList()));
    }
    if (service.at("init").text().filter(init -> init.matches("(?i)true|yes|on")).isPresent()) {
      keys.put("init", "true");
    }
    service.at("user").text().ifPresent(user -> keys.put("user", DraftText.scalar(user)));
    service.at("working_dir").text().ifPresent(dir -> keys.put("workdir", DraftText.scalar(dir)));
    List<String> volumes = volumes();
    if (!volumes.isEmpty()) {
      keys.put("volumes", DraftText.list(volumes));
    }
    List<String> unknown =
        service.keys().stream()
            .filter(key -> !DEALT_WITH.contains(key) && !key.startsWith("x-"))
            .toList();
    if (!unknown.isEmpty()) {
      remarks.add("Not carried over: " + String.join(", ", unknown) + ".");
    }
    return keys;
  }

  private List<String> volumes() {
    List<String> volumes = new ArrayList<>();
    for (ComposeService.Mount mount : service.mounts()) {
      Path source = mount.source().filter(Files::exists).orElse(null);
      if (source == null) {
        remarks.add(
            "The volume at " + mount.target() + " is no file of the project, and is left out.");
      } else {
        remarks.add("The files at " + mount.target() + " were not searched for addresses.");
        volumes.add(relative(source) + ":" + mount.target() + (mount.readOnly() ? ":ro" : ""));
      }
    }
    return volumes;
  }

  String relative(Path path) {
    String relative = home.relativize(path).toString();
    return relative.isEmpty() ? "." : relative;
  }

  Map<String, String> stop() {
    Map<String, String> keys = new LinkedHashMap<>();
    for (String signal : service.at("stop_signal").names()) {
      if (signal.matches("(?i)(SIG)?(TERM|INT|QUIT|HUP)")) {
        keys.put("signal", signal.toUpperCase(Locale.ROOT));
      } else {
        remarks.add("Harrier cannot stop a service with " + signal + ", and sends SIGTERM.");
      }
    }
    for (String period : service.at("stop_grace_period").names()) {
      if (!TIME_PART.matcher(period).replaceAll("").isEmpty()) {
        throw service.at("stop_grace_period").mistake("a time such as 1m30s is needed here.");
      }
      long millis =
          Math.round(TIME_PART.matcher(period).results().mapToDouble(ContainerKeys::millis).sum());
      keys.put("grace", millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms");
    }
    return keys;
  }

  private static double millis(MatchResult part) {
    return Double.parseDouble(part.group(1)) * MILLIS.getOrDefault(part.group(2), 0.0);
  }
}
