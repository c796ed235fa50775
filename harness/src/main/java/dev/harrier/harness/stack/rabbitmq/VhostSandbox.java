package dev.harrier.harness.stack.rabbitmq;

import com.fasterxml.jackson.databind.util.RawValue;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.impl.DefaultCredentialsProvider;
import dev.harrier.harness.stack.Binding;
import dev.harrier.harness.stack.BrokerConnection;
import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.server.JsonApi;
import dev.harrier.harness.stack.server.RunningStore;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** A sandbox on any broker. Its vhost, user and database share one random name. */
public final class VhostSandbox implements Sandbox {
  private static final Map<String, String> EVERYTHING =
      Map.of("configure", ".*", "write", ".*", "read", ".*");

  private final RabbitMq broker;
  private final Management management;
  private final Resources resources;
  private final String name = Credentials.name();
  private volatile String password = Credentials.password();
  private final Map<String, StoreSpace> spaces = new LinkedHashMap<>();
  private final Map<Class<?>, Object> companions = new HashMap<>();
  private String tags = "";

  /** Everything made is added to the resources, which the caller closes if this throws. */
  public VhostSandbox(RabbitMq broker, Map<String, RunningStore> stores, Resources resources) {
    this.broker = broker;
    this.resources = resources;
    management = broker.management();
    resources.add(() -> management.delete("users/{}", name));
    resources.add(() -> management.delete("vhosts/{}", name));
    management.put(
        Map.of("description", "A Harrier run. Safe to delete once the run is over."),
        "vhosts/{}",
        name);
    management.put(Map.of("password", password, "tags", ""), "users/{}", name);
    management.put(EVERYTHING, "permissions/{}/{}", name, name);
    management.put(EVERYTHING, "permissions/{}/{}", name, broker.administrator());
    stores.forEach((id, store) -> spaces.put(id, store.lend(name, resources)));
  }

  @Override
  public String vhost() {
    return name;
  }

  @Override
  public String user() {
    return name;
  }

  @Override
  public String password() {
    return password;
  }

  @Override
  public synchronized void rotatePassword() {
    String next = Credentials.password();
    management.put(Map.of("password", next, "tags", tags), "users/{}", name);
    password = next;
  }

  @Override
  public synchronized void allowAnyUserId() {
    if (tags.isEmpty()) {
      tags = "impersonator";
      management.put(Map.of("password", password, "tags", tags), "users/{}", name);
    }
  }

  @Override
  public synchronized <T> T companion(Class<T> type, Supplier<T> maker) {
    Object made = companions.get(type);
    if (made == null) {
      made = maker.get();
      companions.put(type, made);
      if (made instanceof AutoCloseable resource) {
        resources.add(resource);
      }
    }
    return type.cast(made);
  }

  @Override
  public List<Endpoint> amqpNodes() {
    return broker.amqpNodes();
  }

  @Override
  public List<Endpoint> majorityNodes() {
    return broker.majorityNodes();
  }

  @Override
  public String amqpUrl(InetSocketAddress via) {
    return "amqp://%s:%s@%s/%s".formatted(name, password, Endpoint.authority(via), name);
  }

  @Override
  public ConnectionFactory connectionFactory(InetSocketAddress via) {
    ConnectionFactory factory = new AnyFrameConnectionFactory();
    factory.setHost(via.getHostString());
    factory.setPort(via.getPort());
    factory.setVirtualHost(name);
    factory.setCredentialsProvider(
        new DefaultCredentialsProvider(name, password) {
          @Override
          public String getPassword() {
            return VhostSandbox.this.password;
          }
        });
    factory.setAutomaticRecoveryEnabled(false);
    factory.setConnectionTimeout(5_000);
    factory.setChannelRpcTimeout(30_000);
    factory.setMaxInboundMessageBodySize(Integer.MAX_VALUE); // Only the broker limits a body.
    return factory;
  }

  @Override
  public Map<String, StoreSpace> spaces() {
    return Collections.unmodifiableMap(spaces);
  }

  @Override
  public List<QueueState> queues() {
    return broker.queues(name).stream().sorted(Comparator.comparing(QueueState::name)).toList();
  }

  @Override
  public Duration countLag() {
    return broker.countLag();
  }

  @Override
  public void setOperatorPolicy(String policy, String pattern, Map<String, Object> definition) {
    management.put(
        Map.of("pattern", pattern, "definition", definition, "apply-to", "queues"),
        "operator-policies/{}/{}",
        name,
        policy);
  }

  @Override
  public void importDefinitions(String json) {
    try {
      management.post(new RawValue(json), "definitions/{}", name);
    } catch (StackException e) {
      if (JsonApi.Refusal.statusOf(e) == 400) {
        throw new SetupException("the definitions cannot be imported. " + e.getMessage(), e);
      }
      throw e;
    }
  }

  @Override
  public List<String> exchanges() {
    return management
        .get("exchanges/{}", name)
        .valueStream()
        .map(each -> each.path("name").asText())
        .toList();
  }

  @Override
  public List<Binding> bindings() {
    return management
        .get("bindings/{}", name)
        .valueStream()
        .map(
            found ->
                new Binding(
                    found.path("source").asText(),
                    found.path("destination").asText(),
                    found.path("destination_type").asText().equals("queue"),
                    found.path("routing_key").asText()))
        .filter(binding -> !binding.source().isEmpty())
        .toList();
  }

  @Override
  public List<BrokerConnection> connections() {
    return broker.connections(name);
  }

  @Override
  public void closeConnection(BrokerConnection connection) {
    broker.closeConnection(name, connection.name());
  }

  @Override
  public void deleteQueue(String queue) {
    management.delete("queues/{}/{}", name, queue);
  }

  @Override
  public void deleteExchange(String exchange) {
    management.delete("exchanges/{}/{}", name, exchange);
  }

  @Override
  public void close() {
    resources.close();
  }
}
