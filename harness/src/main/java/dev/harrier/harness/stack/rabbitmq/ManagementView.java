package dev.harrier.harness.stack.rabbitmq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.harness.stack.BrokerConnection;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.server.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A broker's queues, connections and alarms as its management API shows them: seconds late. */
public record ManagementView(Management management) {
  /** A quorum queue publishes its counts every 5 s, and the API collects them every 5 s. */
  public static final Duration LAG = Duration.ofSeconds(12);

  public List<QueueState> queues(String vhost) {
    List<JsonNode> queues = new ArrayList<>();
    // A new queue has no counts at first, and must not pass for empty.
    boolean counted =
        Wait.until(
            LAG,
            () -> {
              queues.clear();
              management.get("queues/{}", vhost).forEach(queues::add);
              return queues.stream().allMatch(ManagementView::hasCounts);
            });
    if (!counted) {
      throw new StackException(
          "the management API has no counts for some queue: it is down, or the broker's metrics collector is disabled");
    }
    return queues.stream().map(ManagementView::stateOf).toList();
  }

  private static boolean hasCounts(JsonNode queue) {
    return Stream.of("messages", "messages_ready", "messages_unacknowledged")
            .allMatch(count -> queue.path(count).isNumber())
        && !queue.path("state").asText().matches("down|minority|crashed|stopped");
  }

  private static QueueState stateOf(JsonNode queue) {
    long ready = queue.path("messages_ready").asLong();
    long held = queue.path("messages_unacknowledged").asLong();
    long pending = queue.path("messages_dlx").asLong();
    // Whatever else the queue counts as its own will come back by itself.
    long delayed = Math.max(0, queue.path("messages").asLong() - ready - held - pending);
    return new QueueState(
        queue.path("name").asText(),
        queue.path("type").asText(),
        queue.path("exclusive").asBoolean() || queue.path("auto_delete").asBoolean(),
        QueueState.settingsFrom(key -> settingOf(queue, key)),
        ready,
        held,
        delayed,
        pending,
        queue.path("consumers").asInt());
  }

  /** An argument wins over a policy. */
  private static JsonNode settingOf(JsonNode queue, String key) {
    JsonNode argument = queue.at("/arguments/x-" + key);
    return argument.isMissingNode() ? queue.at("/effective_policy_definition/" + key) : argument;
  }

  public List<BrokerConnection> connections(String vhost) {
    return management
        .get("vhosts/{}/connections", vhost)
        .valueStream()
        .filter(found -> !found.path("state").asText().equals("closed"))
        .map(
            found ->
                new BrokerConnection(
                    found.path("name").asText(),
                    found.at("/client_properties/connection_name").asText()))
        .toList();
  }

  public void closeConnection(String vhost, String name) {
    // The API closes by name alone, and other vhosts' connections are not Harrier's to close.
    if (connections(vhost).stream().anyMatch(connection -> connection.name().equals(name))) {
      management.delete("connections/{}", name);
    }
  }

  public Set<String> alarms() {
    Set<String> alarms = new TreeSet<>();
    for (JsonNode node : management.get("nodes?columns=mem_alarm,disk_free_alarm")) {
      if (node.path("mem_alarm").asBoolean()) {
        alarms.add("memory");
      }
      if (node.path("disk_free_alarm").asBoolean()) {
        alarms.add("disk");
      }
    }
    return alarms;
  }
}
