package dev.harrier.harness.stack.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.harness.stack.BrokerConnection;
import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.rabbitmq.RabbitMq;
import dev.harrier.harness.stack.server.JsonApi;
import dev.harrier.harness.stack.server.Server;
import dev.harrier.harness.stack.server.Wait;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A broker that the user runs, seen only through its management API. */
public final class ExternalBroker implements RabbitMq {
  /** A quorum queue publishes its counts every 5 s, and the API collects them every 5 s. */
  private static final Duration LAG = Duration.ofSeconds(12);

  private final ExternalAddress address;
  private final Management management;
  private final String version;

  /** Checks, without changing anything, that the broker can be reached and used. */
  public ExternalBroker(ExternalAddress address) {
    this.address = address;
    management = JsonApi.management(address::management, address.user(), address.password());
    String needs =
        "Harrier creates a vhost and a user of its own, which needs: rabbitmqctl set_user_tags "
            + address.user()
            + " administrator";
    try {
      String tags = management.get("whoami").path("tags").toString();
      if (!tags.matches(".*[\",]administrator[\",].*")) {
        throw new SetupException(
            "the user \"" + address.user() + "\" is not an administrator. " + needs);
      }
      version = management.get("overview").path("rabbitmq_version").asText();
    } catch (StackException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      throw new SetupException(
          JsonApi.Refusal.statusOf(e) == 401
              ? "the broker refused the user \"%s\": the password is wrong, or the user may not use the management API. %s"
                  .formatted(address.user(), needs)
              : "no management API answers at %s (%s). Enable rabbitmq_management, or set HARRIER_EXTERNAL_MANAGEMENT."
                  .formatted(address.management(), e.getMessage()),
          e);
    }
    for (InetSocketAddress node : address.nodes()) {
      if (!Server.accepts(node)) {
        throw new SetupException(
            "nothing accepts connections at "
                + Endpoint.authority(node)
                + ". Check HARRIER_EXTERNAL_URL.");
      }
    }
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public List<Endpoint> amqpNodes() {
    return address.nodes().stream().map(Endpoint::of).toList();
  }

  @Override
  public Management management() {
    return management;
  }

  @Override
  public String administrator() {
    return address.user();
  }

  @Override
  public Optional<BrokerControl> control() {
    return Optional.empty();
  }

  @Override
  public List<QueueState> queues(String vhost) {
    List<JsonNode> queues = new ArrayList<>();
    // A new queue has no counts at first, and must not pass for empty.
    boolean counted =
        Wait.until(
            LAG,
            () -> {
              queues.clear();
              management.get("queues/{}", vhost).forEach(queues::add);
              return queues.stream().allMatch(ExternalBroker::hasCounts);
            });
    if (!counted) {
      throw new StackException(
          "the management API has no counts for some queue: it is down, or the broker's metrics collector is disabled");
    }
    return queues.stream().map(ExternalBroker::stateOf).toList();
  }

  private static boolean hasCounts(JsonNode queue) {
    return queue.path("messages_ready").isNumber()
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

  @Override
  public Duration countLag() {
    return LAG;
  }

  @Override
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

  @Override
  public void closeConnection(String vhost, String name) {
    // The API closes by name alone, and other vhosts' connections are not Harrier's to close.
    if (connections(vhost).stream().anyMatch(connection -> connection.name().equals(name))) {
      management.delete("connections/{}", name);
    }
  }

  @Override
  public Set<String> unaskedAlarms() {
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
