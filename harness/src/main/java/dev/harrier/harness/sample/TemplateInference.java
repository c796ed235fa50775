package dev.harrier.harness.sample;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.LongString;
import com.rabbitmq.client.impl.LongStringHelper;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.message.MessageTemplate;
import dev.harrier.harness.message.Property;
import dev.harrier.harness.subject.MessageSpec;
import dev.harrier.harness.subject.Template;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a template of the first sample, by comparing each of its values with the others'. */
final class TemplateInference {
  private static final String BODY = "the body";

  private final AMQP.BasicProperties first;
  private final TextComparison texts;
  private final MessageTemplate template;

  TemplateInference(List<Sample> samples) throws UnusableSample {
    first = samples.get(0).properties();
    texts = new TextComparison(samples);
    if (MessageSpec.DIRECT_REPLY_TO.equals(first.getReplyTo())) {
      throw new UnusableSample(
          "the message asks for a direct reply, and Harrier takes no replies.");
    }
    Template body = texts.templateOf(BODY, samples.stream().map(Sample::body).toList());
    if (!body.uses("id") && texts.kept().contains(BODY)) {
      throw new UnusableSample(
          "the id cannot be found in the body, which differs between samples in a way that Harrier"
              + " cannot follow. The id must be there as the text that was given: not compressed,"
              + " encoded or a binary number.");
    }
    Map<Property, Object> properties = new EnumMap<>(Property.class);
    for (Property property : Property.values()) {
      List<@Nullable Object> values = new ArrayList<>();
      samples.forEach(sample -> values.add(property.of(sample.properties())));
      Object value =
          property == Property.PRIORITY
              ? values.get(0)
              : valueOf(Names.kebab(property.name()), values);
      if (value != null) {
        properties.put(property, value);
      }
    }
    template = new MessageTemplate(properties, body, ISO_8859_1, false, texts.fresh());
  }

  MessageTemplate template() {
    return template;
  }

  /** Each way in which the run's messages differ from the first sample, or fail to. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    list(notes, "Each message had a fresh UUID, time or serial number in ", texts.drawn(), ".");
    list(
        notes,
        "The samples also differed in ",
        texts.kept(),
        ". Every message had the first sample's value there, so the service must not use it to"
            + " tell messages apart.");
    if (!Objects.equals(first.getDeliveryMode(), 2)) {
      notes.add(
          "The producer's messages are transient, and a broker restart can lose them. Harrier's"
              + " were persistent.");
    }
    if (first.getExpiration() != null) {
      notes.add("The producer's messages expire. Harrier's did so only where the scenario asked.");
    }
    return notes;
  }

  private static void list(List<String> notes, String start, Set<String> places, String end) {
    if (!places.isEmpty()) {
      notes.add(start + String.join(", ", places) + end);
    }
  }

  /** One value for each sample. Another type than the first's counts as no value. */
  private @Nullable Object valueOf(String where, List<@Nullable Object> values)
      throws UnusableSample {
    Object value = values.get(0);
    if (value instanceof Map<?, ?> table) {
      Map<Object, @Nullable Object> inferred = new LinkedHashMap<>();
      for (Object name : table.keySet()) {
        List<@Nullable Object> items = new ArrayList<>();
        values.forEach(each -> items.add(each instanceof Map<?, ?> map ? map.get(name) : null));
        inferred.put(name, valueOf(where + "." + name, items));
      }
      return inferred;
    }
    if (value instanceof List<?> array) {
      List<@Nullable Object> inferred = new ArrayList<>();
      for (int i = 0; i < array.size(); i++) {
        List<@Nullable Object> items = new ArrayList<>();
        for (Object each : values) {
          items.add(each instanceof List<?> list && i < list.size() ? list.get(i) : null);
        }
        inferred.add(valueOf(where, items));
      }
      return inferred;
    }
    Function<String, Object> parser = parserFor(value);
    if (parser == null) {
      return value;
    }
    List<String> all = new ArrayList<>();
    values.forEach(each -> all.add(textOf(each)));
    Template text = texts.templateOf(where, all);
    return text.slots().isEmpty() ? value : new MessageTemplate.Typed(text, parser);
  }

  @SuppressWarnings("JavaUtilDate") // The client's type for a timestamp.
  private static String textOf(@Nullable Object value) {
    if (value instanceof LongString text) {
      return new String(text.getBytes(), ISO_8859_1);
    }
    if (value instanceof byte[] bytes) {
      return new String(bytes, ISO_8859_1);
    }
    if (value instanceof Date date) {
      return Long.toString(date.toInstant().getEpochSecond());
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).toPlainString();
    }
    return Objects.toString(value, "");
  }

  /** The inverse of {@link #textOf}; null for a type too small to hold an id or a time. */
  private static @Nullable Function<String, Object> parserFor(@Nullable Object value) {
    if (value instanceof String) {
      return text -> text;
    }
    if (value instanceof LongString) {
      return text -> LongStringHelper.asLongString(text.getBytes(ISO_8859_1));
    }
    if (value instanceof byte[]) {
      return text -> text.getBytes(ISO_8859_1);
    }
    if (value instanceof Date) {
      return text -> Date.from(Instant.ofEpochSecond(Long.parseLong(text)));
    }
    if (value instanceof Integer) {
      return text -> new BigDecimal(text).intValue();
    }
    if (value instanceof Long) {
      return text -> new BigDecimal(text).longValue();
    }
    return value instanceof Double ? Double::valueOf : null;
  }
}
