package dev.harrier.harness.sample;

import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.message.MessageIds;
import dev.harrier.harness.message.MessageTemplate;
import dev.harrier.harness.subject.IdForm;
import dev.harrier.harness.subject.Input;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs the producer twice for each of two ids. What differs for one id is drawn by the producer,
 * and what differs only between the ids is computed from the id.
 */
record Sampler(Input input, Producer producer, Routes routes, long seed) {
  /** The samples span this much, so that a clock that counts whole seconds is seen to move. */
  private static final Duration SPAN = Duration.ofMillis(1_050);

  /** Far apart, so that no part of one id is taken for a constant. */
  private static final List<Integer> INDEXES = List.of(612_345_678, 498_765_432);

  /** What the samples showed. */
  record Result(Input input, Map<MessageKind, MessageTemplate> templates, List<String> notes) {}

  Result sample() throws InterruptedException, UnusableSample {
    IdForm form = input.messages().id();
    List<String> ids = INDEXES.stream().map(new MessageIds(form, seed)::idOf).toList();
    Map<MessageKind, MessageTemplate> templates = new EnumMap<>(MessageKind.class);
    List<Sample> all = new ArrayList<>();
    Set<String> notes = new LinkedHashSet<>();
    for (MessageKind kind : MessageKind.values()) {
      if (input.messages().isOffered(kind)) {
        List<Sample> samples = new ArrayList<>();
        TemplateInference inference = infer(kind, ids, samples);
        templates.put(kind, inference.template());
        notes.addAll(inference.notes());
        all.addAll(samples);
      }
    }
    var codec = new MessageCodec(form, List.of(templates), seed);
    for (MessageKind kind : templates.keySet()) {
      Message message = codec.build(1, kind, 0);
      if (codec.identify(message.properties(), message.body()) != 1) {
        throw new UnusableSample(
            "the id cannot be told from what surrounds it, so deliveries could not be identified."
                + (form == IdForm.INTEGER ? " Use messages.id: uuid." : " Put it in the body."));
      }
    }
    return new Result(input.with(routes.topologyOf(all)), templates, List.copyOf(notes));
  }

  private TemplateInference infer(MessageKind kind, List<String> ids, List<Sample> samples)
      throws InterruptedException, UnusableSample {
    for (String id : ids) {
      samples.add(routes.workAmong(producer.publish(id, kind)));
    }
    Duration taken = Duration.between(samples.get(0).time(), Instant.now());
    Thread.sleep(Math.max(0, SPAN.minus(taken).toMillis()));
    repeat(kind, ids, samples);
    try {
      return new TemplateInference(samples);
    } catch (UnusableSample.DependsOnId perhapsByChance) {
      // A field with few values, drawn at random, can follow the ids for a while.
      for (int round = 0; round < 3; round++) {
        repeat(kind, ids, samples);
      }
      return new TemplateInference(samples);
    }
  }

  private void repeat(MessageKind kind, List<String> ids, List<Sample> samples)
      throws InterruptedException, UnusableSample {
    for (String id : ids) {
      try {
        samples.add(routes.workAmong(producer.publish(id, kind)));
      } catch (UnusableSample e) {
        throw new UnusableSample(
            "given an id for the second time, which it must accept, " + e.getMessage());
      }
    }
  }
}
