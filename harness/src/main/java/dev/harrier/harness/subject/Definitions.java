package dev.harrier.harness.subject;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Cuts a RabbitMQ definitions export down to the topology of the one vhost that a subject uses. */
final class Definitions {
  private static final int MAX_BYTES = 8 << 20;
  private static final List<String> KEPT = List.of("queues", "exchanges", "bindings", "policies");

  private Definitions() {}

  /** JSON with no users, permissions, shovels or vhost names. */
  static String read(Path file, TopologySpec spec) {
    JsonNode export = parse(Source.of(file, MAX_BYTES));
    String vhost = vhostOf(export, spec, file);
    List<String> vhosts = export.path("vhosts").findValuesAsText("name");
    ObjectNode kept = JsonNodeFactory.instance.objectNode();
    for (String section : KEPT) {
      ArrayNode items = kept.putArray(section);
      for (JsonNode item : export.path(section)) {
        String home = item.path("vhost").asText(vhost);
        if (!vhosts.isEmpty() && item.has("vhost") && !vhosts.contains(home)) {
          throw new InputException(
              "one of the "
                  + section
                  + " in "
                  + file
                  + " has an "
                  + Names.unknown("vhost", home, vhosts));
        }
        if (item instanceof ObjectNode object && home.equals(vhost)) {
          items.add(object.without("vhost"));
        }
      }
    }
    return kept.toString();
  }

  private static JsonNode parse(Source source) {
    try {
      return new ObjectMapper()
          .enable(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .readTree(source.text());
    } catch (JsonProcessingException e) {
      String message = "not valid JSON: " + e.getOriginalMessage();
      throw e.getLocation() == null
          ? source.errorAt(1, 1, message)
          : source.errorAt(e.getLocation().getLineNr(), e.getLocation().getColumnNr(), message);
    }
  }

  private static String vhostOf(JsonNode export, TopologySpec spec, Path file) {
    Set<String> names = new TreeSet<>();
    Set<String> vhosts = new TreeSet<>();
    for (JsonNode queue : export.path("queues")) {
      names.add(queue.path("name").asText());
      if (queue.path("name").asText().equals(spec.queue())) {
        vhosts.add(queue.path("vhost").asText(Objects.toString(spec.vhost(), "/")));
      }
    }
    if (names.isEmpty()) {
      throw new InputException(
          file + " defines no queues. Use a file from \"rabbitmqctl export_definitions\".");
    }
    if (vhosts.isEmpty()) {
      throw new InputException(
          "topology.queue is not in " + file + ": " + Names.unknown("queue", spec.queue(), names));
    }
    if (spec.vhost() == null && vhosts.size() > 1) {
      throw new InputException(
          "several vhosts of "
              + file
              + " have this queue. Set topology.vhost to one of: "
              + String.join(", ", vhosts)
              + ".");
    }
    if (spec.vhost() != null && !vhosts.contains(spec.vhost())) {
      throw new InputException(
          "topology.vhost does not hold the queue: "
              + Names.unknown("vhost", spec.vhost(), vhosts));
    }
    return spec.vhost() == null ? vhosts.iterator().next() : spec.vhost();
  }
}
