package dev.harrier.harness.stack;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Cuts a definitions export down to what is safe inside one vhost. */
final class Definitions {
  private Definitions() {}

  /** Leaves out users and vhosts, and parameters too: a shovel would connect to the real system. */
  static JsonNode topologyOf(String json) {
    JsonNode export;
    try {
      export = JsonApi.JSON.readTree(json.startsWith("\uFEFF") ? json.substring(1) : json);
    } catch (JsonProcessingException e) {
      throw new SetupException("the definitions are not JSON: " + e.getOriginalMessage(), e);
    }
    if (!export.isObject()) {
      throw new SetupException(
          "the definitions must be a JSON object, as rabbitmqctl export_definitions writes.");
    }
    ObjectNode topology = JsonApi.JSON.createObjectNode();
    Set<String> vhosts = new TreeSet<>();
    for (String section : List.of("exchanges", "queues", "bindings", "policies")) {
      ArrayNode items = topology.putArray(section);
      for (JsonNode item : export.path(section)) {
        if (item instanceof ObjectNode object && object.has("vhost")) {
          vhosts.add(object.remove("vhost").asText());
        }
        items.add(item);
      }
    }
    if (vhosts.size() > 1) {
      throw new SetupException(
          "the definitions span the vhosts "
              + vhosts
              + ". Export only the one that the subject uses.");
    }
    return topology;
  }
}
