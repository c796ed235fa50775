package dev.harrier.harness.subject;

import dev.harrier.harness.effect.CommandEffects;
import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.process.Programs;
import dev.harrier.harness.stack.store.Stores;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds what would otherwise show only during a run, as a crash or as a wrong verdict. */
final class SubjectChecks {
  private final Subject subject;
  private final SubjectFile file;
  private final Set<String> launchPlaceholders;
  private final Document<SubjectFile> document;

  SubjectChecks(Subject subject, Document<SubjectFile> document) {
    this.subject = subject;
    this.file = document.value();
    this.document = document;
    this.launchPlaceholders = Placeholders.names();
    launchPlaceholders.addAll(subject.effects().placeholders());
    launchPlaceholders.addAll(ConnectionChecks.placeholders(file));
  }

  void run() {
    environment("", file.env());
    for (int i = 0; i < file.services().size(); i++) {
      environment("services." + i + ".", file.services().get(i).env());
    }
    subject.services().forEach(this::command);
    file.tools()
        .forEach(
            (name, words) -> {
              if (words.isEmpty()) {
                document.reject(
                    "tools." + name, "a tool needs a program, as in [python3, tool.py].");
              }
              for (int i = 0; i < words.size(); i++) {
                launchText("tools." + name + "." + i, words.get(i));
              }
            });
    for (int i = 0; i < subject.inputs().size(); i++) {
      List<Template> sample = subject.inputs().get(i).messages().sample();
      if (sample != null) {
        boolean own = i < file.queues().size() && file.queues().get(i).messages() != null;
        sideCommand(
            (own ? "queues." + i + "." : "") + "messages.sample", sample, Set.of("id", "kind"));
      }
    }
    for (int i = 0; i < file.effects().size(); i++) {
      effect(i);
    }
    queueGlobs("delay-queues", file.topology().delayQueues());
    queueGlobs("parking-queues", file.topology().parkingQueues());
    queueGlobs("output-queues", file.topology().outputQueues());
    for (int i = 0; i < file.invariants().size(); i++) {
      known("invariants." + i + ".query", file.invariants().get(i).query(), List.of("applied"));
      known("invariants." + i + ".equals", file.invariants().get(i).expected(), List.of("applied"));
    }
  }

  private void command(Service service) {
    for (int i = 0; i < service.command().size(); i++) {
      launchText(service.path() + "command." + i, service.command().get(i));
    }
    if (service.image() == null && !service.command().isEmpty()) {
      program(service, service.path() + "command.0", service.command().get(0));
    }
  }

  private void environment(String section, Map<String, Template> env) {
    env.forEach(
        (name, value) -> {
          launchText(section + "env." + name, value);
          if (!name.matches("[^=\\x00\\s]+")) {
            document.reject(
                section + "env." + name,
                Names.quote(name) + " cannot name an environment variable.");
          }
        });
  }

  /** A command that runs beside the service, and so has only the servers that the service has. */
  private void sideCommand(String path, List<Template> words, Set<String> ownPlaceholders) {
    Set<String> names = new TreeSet<>(launchPlaceholders);
    names.addAll(ownPlaceholders);
    Stores.ALL.stream()
        .filter(store -> !subject.stores().contains(store))
        .forEach(store -> Placeholders.of(store).forEach(names::remove));
    ConnectionChecks.withoutValue(subject).forEach(names::remove);
    if (!subject.uses(Subject.PASSWORD_FILE)) {
      names.remove(Subject.PASSWORD_FILE);
    }
    for (int i = 0; i < words.size(); i++) {
      Optional<String> unused =
          words.get(i).slots().stream()
              .map(Template.Slot::name)
              .filter(name -> launchPlaceholders.contains(name) && !names.contains(name))
              .findFirst();
      if (unused.isPresent()) {
        document.reject(
            path + "." + i,
            "${" + unused.get() + "} has a value only if the service uses it too. Pass it in env.");
      } else {
        launchText(path + "." + i, words.get(i), names);
      }
    }
    if (!Workloads.runsInImage(subject.services().get(0), words)) {
      program(subject.services().get(0), path + ".0", words.get(0));
    }
  }

  private void launchText(String path, Template template) {
    launchText(path, template, launchPlaceholders);
  }

  private void launchText(String path, Template template, Set<String> names) {
    known(path, template, names);
    for (Template.Slot slot : template.slots()) {
      if (Placeholders.TIMERS.contains(slot.name())
          && !Objects.toString(slot.fallback(), "").matches("\\d{1,10}")) {
        document.reject(
            path,
            "give the service's own time as the default, as in ${" + slot.name() + ":-10000}.");
      } else if (Placeholders.SOURCES.containsKey(slot.name())
          && !subject.effects().placeholders().contains(slot.name())) {
        document.reject(path, withoutSource(slot.name()));
      }
    }
  }

  private String withoutSource(String placeholder) {
    String end = placeholder.substring(placeholder.indexOf('.'));
    List<String> named =
        subject.effects().placeholders().stream().filter(each -> each.endsWith(end)).toList();
    return named.isEmpty()
        ? "${"
            + placeholder
            + "} needs effects: {source: "
            + Placeholders.SOURCES.get(placeholder)
            + "}."
        : "several effects have ${"
            + placeholder
            + "}. Write ${"
            + String.join("} or ${", named)
            + "}.";
  }

  private void program(Service service, String path, Template word) {
    Optional<String> program = beforeTheRun(service, word);
    Optional<String> searchPath =
        service.env().containsKey("PATH")
            ? beforeTheRun(service, service.env().get("PATH"))
            : Optional.of(Objects.toString(System.getenv("PATH"), ""));
    if (program.isEmpty()
        || searchPath.isEmpty()
        || isFound(program.get(), searchPath.get(), service.folder())) {
      return;
    }
    String name = program.get();
    String where =
        name.contains("/")
            ? " is not an executable file, seen from " + service.folder() + "."
            : " is not on the PATH.";
    String hint =
        name.contains(" ") ? " Give each argument its own item, as in [python3, consumer.py]." : "";
    document.reject(path, "the program " + Names.quote(name) + where + hint);
  }

  private boolean isFound(String program, String searchPath, Path folder) {
    try {
      return Programs.find(program, searchPath, folder).isPresent();
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private Optional<String> beforeTheRun(Service service, Template template) {
    Map<String, String> fixed = new HashMap<>(Placeholders.fixed(subject));
    fixed.putAll(service.placeholders());
    return Optional.of(template)
        .filter(text -> text.slots().stream().allMatch(slot -> fixed.containsKey(slot.name())))
        .map(text -> text.render(fixed::get));
  }

  /** A subject that is never told where its effects go would seem to lose every message. */
  private void effect(int position) {
    String path = "effects." + position;
    EffectSpec source = file.effects().get(position).source();
    if (source instanceof CommandEffects.Spec spec) {
      try {
        sideCommand(
            path + ".command", spec.command().stream().map(Template::parse).toList(), Set.of());
      } catch (IllegalArgumentException e) {
        document.reject(path + ".command", String.valueOf(e.getMessage()));
      }
    }
    requireOneUsed(path, subject.effects().placeholdersOf(position));
    if (source.stores().stream().noneMatch(store -> ConnectionChecks.isFixed(subject, store))) {
      requireOneUsed(
          path,
          source.stores().stream().flatMap(store -> store.addressPlaceholders().stream()).toList());
    }
    if (source
        .outputQueue()
        .filter(output -> subject.workQueues().contains(output.queue()))
        .isPresent()) {
      document.reject(path + ".queue", "the output queue cannot be the work queue.");
    }
  }

  private void requireOneUsed(String path, List<String> placeholders) {
    if (!placeholders.isEmpty() && placeholders.stream().noneMatch(subject::uses)) {
      document.reject(
          path,
          "the service is never told where its effects go. Pass ${"
              + String.join("} or ${", placeholders)
              + "} in env or command.");
    }
  }

  private void queueGlobs(String key, List<Template> globs) {
    for (int i = 0; i < globs.size(); i++) {
      known("topology." + key + "." + i, globs.get(i), List.of("queue"));
    }
  }

  private void known(String path, Template template, Collection<String> names) {
    known(document, path, template, names);
  }

  static void known(
      Document<SubjectFile> document, String path, Template template, Collection<String> names) {
    template.slots().stream()
        .filter(slot -> !names.contains(slot.name()))
        .forEach(
            slot ->
                document.reject(
                    path,
                    Names.unknown("placeholder", slot.name(), names)
                        + " For a literal ${, write $${."));
  }
}
