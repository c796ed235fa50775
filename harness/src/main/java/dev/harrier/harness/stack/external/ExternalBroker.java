package dev.harrier.harness.stack.external;

import dev.harrier.harness.stack.BrokerConnection;
import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.rabbitmq.ManagementView;
import dev.harrier.harness.stack.rabbitmq.RabbitMq;
import dev.harrier.harness.stack.server.JsonApi;
import dev.harrier.harness.stack.server.Server;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A broker that the user runs, seen only through its management API. */
public final class ExternalBroker implements RabbitMq {
  private final ExternalAddress address;
  private final Management management;
  private final ManagementView view;
  private final String version;

  /** Checks, without changing anything, that the broker can be reached and used. */
  public ExternalBroker(ExternalAddress address) {
    this.address = address;
    management = JsonApi.management(address::management, address.user(), address.password());
    view = new ManagementView(management);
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
    return view.queues(vhost);
  }

  @Override
  public Duration countLag() {
    return ManagementView.LAG;
  }

  @Override
  public List<BrokerConnection> connections(String vhost) {
    return view.connections(vhost);
  }

  @Override
  public void closeConnection(String vhost, String name) {
    view.closeConnection(vhost, name);
  }

  @Override
  public Set<String> unaskedAlarms() {
    return view.alarms();
  }
}
