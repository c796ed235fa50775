package dev.harrier.harness.message;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.subject.IdForm;
import dev.harrier.harness.subject.OrderSpec;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Template;
import dev.harrier.harness.wire.Identifier;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The messages of one run. Immutable, and safe for any thread. */
public final class MessageCodec implements Identifier {
  /** A property or header in which the templates put the id. */
  private record IdField(
      Function<AMQP.BasicProperties, @Nullable Object> value, ToIntFunction<String> search) {}

  private final MessageIds ids;
  private final MessageFields fields;
  private final List<Map<MessageKind, MessageFactory>> factories = new ArrayList<>();
  private final List<IdField> idFields = new ArrayList<>();
  private final ToIntFunction<String> bodySearch;

  /** The messages that the subject file spells out. */
  public MessageCodec(Subject subject, long seed) {
    this(
        subject,
        subject.inputs().stream().map(input -> MessageTemplate.allOf(input.messages())).toList(),
        seed);
  }

  /** With templates for each of the subject's inputs, which may have come from samples. */
  public MessageCodec(Subject subject, List<Map<MessageKind, MessageTemplate>> inputs, long seed) {
    this(
        subject.inputs().get(0).messages().id(),
        inputs,
        seed,
        Optional.ofNullable(subject.file().order()).map(OrderSpec::keys).orElse(0));
  }

  /** For messages that have no key. */
  public MessageCodec(IdForm form, List<Map<MessageKind, MessageTemplate>> inputs, long seed) {
    this(form, inputs, seed, 0);
  }

  private MessageCodec(
      IdForm form, List<Map<MessageKind, MessageTemplate>> inputs, long seed, int keys) {
    fields = new MessageFields(seed, keys);
    ids = new MessageIds(form, seed);
    for (Map<MessageKind, MessageTemplate> input : inputs) {
      Map<MessageKind, MessageFactory> byKind = new EnumMap<>(MessageKind.class);
      input.forEach(
          (kind, template) -> byKind.put(kind, new MessageFactory(template, kind, fields)));
      factories.add(byKind);
    }
    List<MessageTemplate> templates =
        inputs.stream().flatMap(input -> input.values().stream()).toList();
    for (MessageTemplate template : templates) {
      for (Property property : Property.values()) {
        addIdField(form, template.properties().get(property), property::of);
      }
      if (template.properties().get(Property.HEADERS) instanceof Map<?, ?> headers) {
        headers.forEach(
            (name, value) ->
                addIdField(
                    form,
                    value,
                    properties ->
                        properties.getHeaders() == null
                            ? null
                            : properties.getHeaders().get(name.toString())));
      }
    }
    bodySearch = search(form, templates.stream().map(MessageTemplate::body).toList());
  }

  public MessageFields fields() {
    return fields;
  }

  public String idOf(int index) {
    return ids.idOf(index);
  }

  /** The index, or -1 for text that is no id of this run. It may be past the last one sent. */
  public int indexOf(String id) {
    return ids.indexOf(id);
  }

  public int inputCount() {
    return factories.size();
  }

  /** The positions of the inputs that take messages of this kind. */
  public List<Integer> inputsFor(MessageKind kind) {
    return IntStream.range(0, factories.size())
        .filter(input -> factories.get(input).containsKey(kind))
        .boxed()
        .toList();
  }

  /** A message for the first input. */
  public Message build(int index, MessageKind kind, int sizeBytes) {
    return build(0, index, kind, sizeBytes);
  }

  /** A persistent message whose body is padded to the size where the template allows, never cut. */
  public Message build(int input, int index, MessageKind kind, int sizeBytes) {
    MessageFactory factory = factories.get(input).get(kind);
    if (factory == null) {
      throw new IllegalArgumentException("the subject offers no " + kind.text() + " messages");
    }
    return factory.build(index, ids.idOf(index), sizeBytes);
  }

  /** The index by the properties alone, or -1 if the body is needed. */
  public int identify(AMQP.BasicProperties properties) {
    for (IdField field : idFields) {
      Object value = field.value().apply(properties);
      int index = value == null ? -1 : field.search().applyAsInt(value.toString());
      if (index >= 0) {
        return index;
      }
    }
    return -1;
  }

  /**
   * The index of a delivery or a parked copy, even one that the service wrapped or stripped of its
   * properties. It never guesses: a body with several ids, or an encoded one, gives -1.
   */
  @Override
  public int identify(AMQP.BasicProperties properties, byte[] body) {
    int index = identify(properties);
    return index >= 0 ? index : bodySearch.applyAsInt(new String(body, ISO_8859_1));
  }

  @Override
  public void findAll(String text, IntConsumer found) {
    ids.findAll(text, found);
  }

  private void addIdField(
      IdForm form,
      @Nullable Object value,
      Function<AMQP.BasicProperties, @Nullable Object> getter) {
    Object text = value instanceof MessageTemplate.Typed typed ? typed.text() : value;
    if (text instanceof Template template && template.uses("id")) {
      idFields.add(
          new IdField(
              getter,
              template.toString().equals("${id}")
                  ? ids::indexOf
                  : search(form, List.of(template))));
    }
  }

  private ToIntFunction<String> search(IdForm form, List<Template> templates) {
    return form == IdForm.INTEGER
        ? new IntegerSearch(ids, templates)::onlyIndexIn
        : ids::onlyIndexIn;
  }
}
