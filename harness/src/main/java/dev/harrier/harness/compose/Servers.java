package dev.harrier.harness.compose;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The other services of a Compose file, and what has been found of how one service uses them. */
final class Servers {
  private final Map<String, ComposeService> byHost = new HashMap<>();
  private final Map<ServerKind, Set<String>> reached = new EnumMap<>(ServerKind.class);
  private final Map<ServerKind, Set<Part>> builtIn = new EnumMap<>(ServerKind.class);
  private final ComposeService client;
  private final Remarks remarks;

  Servers(ComposeFile file, ComposeService client, Remarks remarks) {
    this.client = client;
    this.remarks = remarks;
    for (String name : file.serviceNames()) {
      if (!name.equals(client.name())) {
        ComposeService other = file.service(name);
        other.hostNames().forEach(host -> byHost.put(host.toLowerCase(Locale.ROOT), other));
      }
    }
    for (String link : client.at("links").names()) {
      String[] names = link.toLowerCase(Locale.ROOT).split(":", 2);
      serviceAt(names[0]).ifPresent(other -> byHost.put(names[names.length - 1], other));
    }
  }

  Optional<ComposeService> serviceAt(String host) {
    return Optional.ofNullable(byHost.get(host.toLowerCase(Locale.ROOT)));
  }

  /** A server that is built from a Dockerfile is known by its service's name. */
  Optional<ServerKind> kindAt(String host) {
    return serviceAt(host)
        .flatMap(service -> ServerKind.ofImage(service.at("image").text().orElse(service.name())));
  }

  /** Notes that the service is told of this server, but not of the missing parts. */
  void reach(ServerKind kind, String host, Set<Part> missing) {
    reached
        .computeIfAbsent(kind, first -> new LinkedHashSet<>())
        .add(serviceAt(host).map(ComposeService::name).orElse(host));
    builtIn.computeIfAbsent(kind, first -> EnumSet.noneOf(Part.class)).addAll(missing);
  }

  /** The services that stand for one of Harrier's servers. */
  List<ComposeService> reached(ServerKind kind) {
    return reached.getOrDefault(kind, Set.of()).stream()
        .flatMap(host -> serviceAt(host).stream())
        .toList();
  }

  /**
   * The draft's {@code addresses}, for what no variable tells the service. Call it once, when every
   * value has been mapped.
   */
  Map<String, String> fixedAddresses() {
    client.at("depends_on").names().forEach(this::dependOn);
    client.at("links").names().forEach(link -> dependOn(link.replaceFirst(".*:", "")));
    if (!reached.containsKey(ServerKind.AMQP)) {
      byHost.keySet().stream()
          .sorted()
          .filter(host -> kindAt(host).equals(Optional.of(ServerKind.AMQP)))
          .findFirst()
          .ifPresentOrElse(
              this::dependOn,
              () -> remarks.add("No address of RabbitMQ was found. Pass ${amqp.url} in env."));
    }
    Map<String, String> addresses = new LinkedHashMap<>();
    reached.forEach(
        (kind, hosts) -> {
          if (hosts.size() > 1) {
            remarks.add(
                "%s are now all one server, Harrier's %s."
                    .formatted(String.join(" and ", hosts), kind.id()));
          }
          fixedAddress(kind, hosts.iterator().next()).ifPresent(at -> addresses.put(kind.id(), at));
        });
    return addresses;
  }

  private void dependOn(String host) {
    String service = serviceAt(host).map(ComposeService::name).orElse(host);
    if (reached.values().stream().anyMatch(hosts -> hosts.contains(service))) {
      return;
    }
    Optional<ServerKind> kind = kindAt(host);
    if (kind.isEmpty()) {
      remarks.add("It depends on " + host + ", which Harrier does not start.");
    } else if (!reached.containsKey(kind.get())) {
      remarks.add("No variable names " + host + ", so its address is taken to be built in.");
      reach(kind.get(), host, EnumSet.allOf(Part.class));
    } else {
      remarks.add(
          "It also depends on %s, which will not answer: Harrier has one %s."
              .formatted(host, kind.get().id()));
    }
  }

  private Optional<String> fixedAddress(ServerKind kind, String host) {
    Set<Part> missing = builtIn.getOrDefault(kind, Set.of());
    if (missing.isEmpty()) {
      return Optional.empty();
    }
    if (!kind.takesAnyLogin() && !missing.equals(Set.of(Part.PORT))) {
      remarks.add(
          "Harrier's %s needs its own port and login. Pass ${%1$s.url} in env, or all its parts."
              .formatted(kind.id()));
      return Optional.empty();
    }
    // Where a variable passes the host, any name will do.
    String name =
        serviceAt(host).isPresent() && host.matches("[A-Za-z][\\w.-]*") ? host : kind.id();
    return Optional.of("{host: " + name + ", port: " + kind.usualPort + "}");
  }
}
