package dev.harrier.harness.subject;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Cuts a RabbitMQ definitions export down to the topology of the one vhost that a subject uses. */
final class Definitions {
  private Definitions() {}

  /** JSON with no users, permissions, shovels or vhost names. */
  static String read(Path file, TopologySpec spec, String queue) {
    List<Export.Item> items = Export.read(file);
    String vhost = vhostOf(items, spec, queue, file);
    ObjectNode kept = JsonNodeFactory.instance.objectNode();
    Sandbox.TOPOLOGY_SECTIONS.forEach(kept::putArray);
    for (Export.Item item : items) {
      if (item.fields().path("vhost").asText(vhost).equals(vhost)) {
        kept.withArrayProperty(item.section()).add(item.fields().<ObjectNode>without("vhost"));
      }
    }
    return kept.toString();
  }

  private static String vhostOf(
      List<Export.Item> items, TopologySpec spec, String queue, Path file) {
    Set<String> names = new TreeSet<>();
    Set<String> vhosts = new TreeSet<>();
    for (Export.Item item : items) {
      if (item.section().equals("queues")) {
        String name = item.fields().path("name").asText();
        names.add(name);
        if (name.equals(queue)) {
          vhosts.add(item.fields().path("vhost").asText(Objects.toString(spec.vhost(), "/")));
        }
      }
    }
    if (names.isEmpty()) {
      throw new InputException(
          file + " defines no queues. Use a file from \"rabbitmqctl export_definitions\".");
    }
    if (vhosts.isEmpty()) {
      throw new InputException(
          "topology.queue is not in " + file + ": " + Names.unknown("queue", queue, names));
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
