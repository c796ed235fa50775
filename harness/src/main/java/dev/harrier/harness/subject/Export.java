package dev.harrier.harness.subject;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Problems;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.stack.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The sections of a RabbitMQ definitions file that make a topology, with each item's place. */
final class Export {
  private static final String VHOSTS = "vhosts";
  private static final int MAX_BYTES = 8 << 20;

  /** Enough for 50,000 queues. Bytes alone do not bound the memory that a tree of them takes. */
  private static final int MAX_TOKENS = 1_000_000;

  private static final List<String> CHOICES = List.of("type", "destination_type", "apply-to");
  private static final Map<String, List<String>> REQUIRED =
      Map.of(
          "queues", List.of("name"),
          "exchanges", List.of("name", "type"),
          "bindings", List.of("source", "destination"),
          "policies", List.of("name", "pattern", "definition"));
  private static final Map<String, List<String>> OPTIONAL =
      Map.of(
          "queues", List.of("vhost", "type", "durable", "auto_delete", "arguments"),
          "exchanges", List.of("vhost", "durable", "auto_delete", "internal", "arguments"),
          "bindings", List.of("vhost", "destination_type", "routing_key", "arguments"),
          "policies", List.of("vhost", "apply-to", "priority"));

  /** A queue, exchange, binding or policy, with its keys as RabbitMQ spells them. */
  record Item(String section, ObjectNode fields, JsonLocation place) {}

  private final Source source;
  private final Problems problems = new Problems();
  private final List<Item> items = new ArrayList<>();
  private final Set<String> vhosts = new TreeSet<>();

  private Export(Source source) {
    this.source = source;
  }

  /** Throws {@link InputException} with every mistake in the file. */
  static List<Item> read(Path file) {
    Export export = new Export(Source.of(file, MAX_BYTES));
    export.parse();
    export.items.forEach(export::checkVhost);
    export.problems.throwIfAny();
    return export.items;
  }

  private void parse() {
    JsonFactory json =
        JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(
                StreamReadConstraints.builder().maxTokenCount(MAX_TOKENS).build())
            .build();
    try (JsonParser parser = new ObjectMapper(json).createParser(source.text())) {
      try {
        sections(parser);
      } catch (StreamConstraintsException e) {
        reject(
            parser.currentLocation(),
            "over a limit: " + e.getOriginalMessage().replaceFirst(", from `.*`", ""));
      } catch (JsonProcessingException e) {
        reject(
            Objects.requireNonNullElse(e.getLocation(), parser.currentLocation()),
            "not valid JSON: " + e.getOriginalMessage());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void sections(JsonParser parser) throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      reject(
          parser.currentTokenLocation(),
          "expected a file from \"rabbitmqctl export_definitions\".");
      return;
    }
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      JsonLocation place = parser.currentTokenLocation();
      Optional<String> section = Names.nearest(key, Sandbox.TOPOLOGY_SECTIONS);
      boolean isList = parser.nextToken() == JsonToken.START_ARRAY;
      if (Names.same(key, VHOSTS) && isList) {
        parser.<JsonNode>readValueAsTree().forEach(each -> vhosts.addAll(vhostNameIn(each)));
      } else if (section.isPresent() && !Names.same(key, section.get())) {
        reject(place, Names.unknown("key", key, Sandbox.TOPOLOGY_SECTIONS));
      } else if (section.isPresent() && !isList) {
        reject(place, key + " must be a list.");
      } else if (section.isPresent()) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          item(section.get(), parser.currentTokenLocation(), parser.readValueAsTree());
        }
      }
      parser.skipChildren();
    }
    if (parser.nextToken() != null) {
      reject(
          parser.currentTokenLocation(), "not valid JSON: there is more after the closing brace.");
    }
  }

  private static List<String> vhostNameIn(JsonNode vhost) {
    return vhost.properties().stream()
        .filter(field -> Names.same(field.getKey(), "name"))
        .map(field -> field.getValue().asText())
        .toList();
  }

  /** The broker ignores a key that it does not know, and the topology would differ in silence. */
  private void item(String section, JsonLocation place, JsonNode written) {
    List<String> required = Objects.requireNonNull(REQUIRED.get(section));
    List<String> absent = new ArrayList<>(required);
    absent.addAll(Objects.requireNonNull(OPTIONAL.get(section)));
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    List<String> unknown = new ArrayList<>();
    for (Map.Entry<String, JsonNode> field : written.properties()) {
      String key =
          absent.stream()
              .filter(each -> Names.same(each, field.getKey()))
              .findAny()
              .orElse(field.getKey());
      if (!absent.remove(key)) {
        unknown.add(key);
      }
      fields.set(key, CHOICES.contains(key) ? lowerCase(field.getValue()) : field.getValue());
    }
    // Later brokers export further keys, so only one that is near an absent key is a mistake.
    for (String key : unknown) {
      Optional<String> meant = Names.nearest(key, absent);
      if (meant.isPresent()) {
        reject(place, Names.unknown("key", key, absent));
        absent.remove(meant.get());
      }
    }
    required.stream()
        .filter(absent::contains)
        .forEach(key -> reject(place, "the key " + Names.quote(key) + " is missing."));
    items.add(new Item(section, fields, place));
  }

  private static JsonNode lowerCase(JsonNode value) {
    return value.isTextual() ? new TextNode(value.asText().toLowerCase(Locale.ROOT)) : value;
  }

  private void checkVhost(Item item) {
    JsonNode vhost = item.fields().get("vhost");
    if (vhost != null && !vhosts.isEmpty() && !vhosts.contains(vhost.asText())) {
      reject(
          item.place(),
          "one of the "
              + item.section()
              + " has an "
              + Names.unknown("vhost", vhost.asText(), vhosts));
    }
  }

  private void reject(JsonLocation place, String message) {
    problems.add(source, place.getLineNr(), place.getColumnNr(), message);
  }
}
