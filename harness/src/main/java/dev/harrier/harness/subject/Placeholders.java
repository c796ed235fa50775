package dev.harrier.harness.subject;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.wire.tls.Certificates;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The placeholders of a subject's command and environment. */
public final class Placeholders {
  /** Those that a scenario may shorten, and that so need the service's own value as a default. */
  static final Set<String> TIMERS = Set.of(Subject.RETRY_DELAY, Subject.HANDLER_TIMEOUT);

  /** The built-in source that gives each, for the advice to a subject that has another. */
  static final Map<String, String> SOURCES = Map.of("effects.file", "file", "effects.url", "http");

  /** Any one of these tells a service where the broker's TLS port is. */
  static final List<String> TLS_ADDRESSES = List.of("amqps.url", "amqps.urls", "amqps.port");

  /** The same for either of its ports. */
  static final List<String> BROKER_ADDRESSES =
      join(List.of("amqp.url", "amqp.urls", "amqp.addresses", "amqp.port"), TLS_ADDRESSES);

  static final List<String> CLIENT_CERTIFICATE =
      List.of(Certificates.CERTIFICATE, Certificates.KEY, Certificates.KEY_STORE);

  /** All that have a value only for a subject that uses TLS. */
  static final List<String> TLS =
      join(
          join(TLS_ADDRESSES, CLIENT_CERTIFICATE),
          List.of("amqps.host", Certificates.CA, Certificates.TRUST_STORE, Certificates.PASSWORD));

  private Placeholders() {}

  static Set<String> names() {
    Set<String> names = new TreeSet<>(TIMERS);
    Stream.of("host", "port", "url", "urls", "addresses", "user", "password", "vhost")
        .forEach(part -> names.add("amqp." + part));
    names.addAll(List.of(Subject.PASSWORD_FILE, Subject.SECOND_BROKER));
    names.addAll(List.of("java", "harrier.classpath", "folder", "queue", "work.millis"));
    names.addAll(List.of("instance", "port", "version", "consumers", "wedge.file", "spare.file"));
    names.addAll(SOURCES.keySet());
    names.addAll(TLS);
    Stores.ALL.forEach(store -> names.addAll(of(store)));
    return names;
  }

  static List<String> of(Store store) {
    return join(store.addressPlaceholders(), store.otherPlaceholders());
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** The values that are known before anything starts. */
  public static Map<String, String> fixed(Subject subject) {
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    return Map.of(
        "java", Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "harrier.classpath", classPath,
        "folder", subject.folder().toString(),
        "queue", subject.topology().queue());
  }

  /**
   * Values for a command that shares the service's environment but is no instance. Those that only
   * an instance has are harmless stand-ins, and the second broker is the first.
   */
  public static Map<String, String> outsideInstances(
      Subject subject,
      String name,
      Sandbox sandbox,
      Path scratch,
      Function<Endpoint, InetSocketAddress> via) {
    Map<String, String> values = new HashMap<>(fixed(subject));
    values.putAll(
        SideLinks.of(subject, name, List.of(sandbox, sandbox), scratch, via).placeholders());
    values.putAll(Map.of("instance", name, "version", ""));
    Stream.of("port", "consumers", "work.millis").forEach(number -> values.put(number, "0"));
    Stream.of("wedge.file", "spare.file")
        .forEach(file -> values.put(file, scratch.resolve(name + "." + file).toString()));
    if (subject.uses(Subject.PASSWORD_FILE)) {
      Path file = scratch.resolve(name + ".password");
      try {
        values.put(Subject.PASSWORD_FILE, Files.writeString(file, sandbox.password()).toString());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return values;
  }

  /**
   * The values that lead to the servers.
   *
   * @param brokers a sandbox on each; the first also has the stores
   * @param firstNode the node of a cluster to list first
   * @param via the address at which the process reaches a server
   */
  public static Map<String, String> servers(
      List<Sandbox> brokers, int firstNode, Function<Endpoint, InetSocketAddress> via) {
    Sandbox first = brokers.get(0);
    List<InetSocketAddress> nodes = new ArrayList<>(first.amqpNodes().stream().map(via).toList());
    Collections.rotate(nodes, -firstNode);
    Map<String, String> values = new HashMap<>();
    values.put("amqp.host", nodes.get(0).getHostString());
    values.put("amqp.port", String.valueOf(nodes.get(0).getPort()));
    values.put("amqp.url", first.amqpUrl(nodes.get(0)));
    values.put("amqp.urls", String.join(",", nodes.stream().map(first::amqpUrl).toList()));
    values.put(
        "amqp.addresses",
        String.join(
            ",", nodes.stream().map(node -> node.getHostString() + ":" + node.getPort()).toList()));
    values.put("amqp.user", first.user());
    values.put("amqp.password", first.password());
    values.put("amqp.vhost", first.vhost());
    brokers.stream()
        .skip(1)
        .forEach(
            other ->
                values.put(
                    Subject.SECOND_BROKER, other.amqpUrl(via.apply(other.amqpNodes().get(0)))));
    first
        .spaces()
        .values()
        .forEach(space -> values.putAll(space.placeholders(via.apply(space.endpoint()))));
    return values;
  }
}
