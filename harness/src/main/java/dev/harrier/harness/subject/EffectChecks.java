package dev.harrier.harness.subject;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.MessageKind;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Finds effects, values and an order that a run could not judge, or would judge wrongly. */
record EffectChecks(Subject subject, Document<SubjectFile> document) {
  private static final int MAX_EFFECTS = 8;

  /** The placeholders whose value can be worked out again once the message is gone. */
  private static final List<String> VALUES =
      List.of("id", "index", "key", "amount", "number", "word");

  void run() {
    Effects effects = subject.effects();
    if (effects.entries().size() > MAX_EFFECTS) {
      document.reject("effects", "over the limit of " + MAX_EFFECTS + " effects.");
    }
    Set<String> names = new HashSet<>();
    Set<String> outputs = new HashSet<>();
    for (int i = 0; i < effects.entries().size(); i++) {
      String path = "effects." + i;
      EffectEntry entry = effects.entries().get(i);
      if (!names.add(effects.nameOf(i).toLowerCase(Locale.ROOT))) {
        document.reject(
            path + ".name", "two effects are called " + Names.quote(effects.nameOf(i)) + ".");
      }
      entry
          .source()
          .outputQueue()
          .map(EffectSpec.OutputQueue::queue)
          .filter(queue -> !outputs.add(queue))
          .ifPresent(
              queue ->
                  document.reject(
                      path + ".queue",
                      "two effects cannot share a queue, since each would take the other's messages."));
      queues(path, entry);
      entry
          .values()
          .forEach(
              (field, template) ->
                  value(
                      List.of("effects", path.substring("effects.".length()), "values", field),
                      entry,
                      template));
    }
    for (Input input : subject.inputs()) {
      if (effects.entries().stream().noneMatch(entry -> entry.isDueFor(input.queue()))) {
        document.reject(
            "effects",
            "the messages of "
                + Names.quote(input.queue())
                + " have no effect, so nothing would show their loss. List that queue under one.");
      }
      key(input.messages());
    }
  }

  private void queues(String path, EffectEntry entry) {
    List<String> fed = subject.inputs().stream().map(Input::queue).toList();
    for (String queue : entry.queues()) {
      if (!fed.contains(queue)) {
        document.reject(
            path + ".queues",
            "name the queues that the load is sent to: " + Names.unknown("queue", queue, fed));
      }
    }
  }

  private void value(List<String> path, EffectEntry entry, Template template) {
    String field = path.get(path.size() - 1);
    entry
        .source()
        .hidesValue(field)
        .ifPresent(
            why ->
                document.reject(path, "the source cannot show " + Names.quote(field) + ". " + why));
    for (Template.Slot slot : template.slots()) {
      String name = slot.name();
      if (!VALUES.contains(name)) {
        document.reject(path, Names.unknown("placeholder", name, VALUES));
      } else if (!name.equals("id")
          && subject.inputs().stream()
              .anyMatch(input -> entry.isDueFor(input.queue()) && !carry(input.messages(), name))) {
        document.reject(
            path,
            "the service is never sent ${"
                + name
                + "}. Put it in messages.body or a header, which a sample cannot have.");
      }
    }
  }

  private void key(MessageSpec messages) {
    boolean ordered = subject.file().order() != null;
    if (ordered && messages.sample() != null) {
      document.reject(
          "order",
          "a sampled message has no place for ${key}. Spell the message out in messages.body, or in a body-file.");
    } else if (ordered && !carry(messages, "key")) {
      document.reject(
          "order", "the service is never sent ${key}. Put it in messages.body or a header.");
    } else if (!ordered
        && Stream.of(MessageKind.values()).anyMatch(kind -> uses(messages, kind, "key"))) {
      document.reject("messages", "${key} needs order, as in order: {keys: 8}.");
    }
  }

  /** Whether every kind of message that can take effect has the placeholder. */
  private static boolean carry(MessageSpec messages, String name) {
    return Stream.of(MessageKind.values())
        .filter(kind -> messages.isOffered(kind) && !kind.alwaysFails())
        .allMatch(kind -> uses(messages, kind, name));
  }

  private static boolean uses(MessageSpec messages, MessageKind kind, String name) {
    return messages.templatesOf(kind).stream().anyMatch(template -> template.uses(name));
  }
}
