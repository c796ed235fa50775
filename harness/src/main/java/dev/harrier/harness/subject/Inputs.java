package dev.harrier.harness.subject;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out where a subject file sends its load. Mistakes go to the document. */
record Inputs(Document<SubjectFile> document, Path home) {
  List<Input> resolve() {
    SubjectFile file = document.value();
    List<String> stated = document.keysAt(List.of("topology"));
    if (file.queues().isEmpty()) {
      var only = new Input(file.topology(), messages("messages", file.messages()), stated);
      return List.of(checked("messages", atFirstService(only)));
    }
    for (String key : stated) {
      if (Stream.of("queue", "exchange", "routing-key").anyMatch(own -> Names.same(own, key))) {
        document.reject("topology." + key, "each item of queues has its own " + key + ".");
      }
    }
    List<Input> inputs = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (int i = 0; i < file.queues().size(); i++) {
      InputSpec spec = file.queues().get(i);
      String path = spec.messages() == null ? "messages" : "queues." + i + ".messages";
      List<String> keys = new ArrayList<>(stated);
      keys.addAll(document.keysAt(List.of("queues", Integer.toString(i))));
      TopologySpec route = route("queues." + i, spec.queue(), spec.exchange(), spec.routingKey());
      inputs.add(
          checked(
              path,
              new Input(
                  route,
                  messages(path, requireNonNullElse(spec.messages(), file.messages())),
                  keys)));
      if (!names.add(spec.queue())) {
        document.reject("queues." + i, Names.quote(spec.queue()) + " is listed twice.");
      }
    }
    requireOneIdForm(inputs);
    return inputs;
  }

  /** A pipeline that names no queue for the load takes it at the first that a service consumes. */
  private Input atFirstService(Input input) {
    return document.value().services().stream()
        .flatMap(service -> service.queues().stream())
        .findFirst()
        .filter(queue -> !input.states("queue"))
        .map(
            queue ->
                new Input(
                    route(
                        "services",
                        queue,
                        input.topology().exchange(),
                        input.topology().routingKey()),
                    input.messages(),
                    Stream.concat(input.statedKeys().stream(), Stream.of("queue")).toList()))
        .orElse(input);
  }

  private TopologySpec route(String path, String queue, String exchange, @Nullable String key) {
    TopologySpec shared = document.value().topology();
    try {
      return shared.with(shared.declaredBy(), queue, exchange, key);
    } catch (IllegalArgumentException e) {
      document.reject(path, String.valueOf(e.getMessage()));
      return shared;
    }
  }

  private MessageSpec messages(String path, MessageSpec written) {
    return new MessageBodies(document, path, home).resolve(written);
  }

  private Input checked(String path, Input input) {
    new MessageChecks(document, path, input.messages()).run();
    return input;
  }

  private void requireOneIdForm(List<Input> inputs) {
    List<String> forms =
        inputs.stream().map(input -> Names.kebab(input.messages().id().name())).distinct().toList();
    if (forms.size() > 1) {
      document.reject(
          "queues",
          "all messages of a run have ids of one form, and these have "
              + String.join(" and ", forms)
              + ". Give each the same messages.id.");
    }
  }
}
