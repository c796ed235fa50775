package dev.harrier.harness.subject;

import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.wire.login.Login;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a service expects one server, and with which login. What {@code addresses} leaves out, and
 * no placeholder tells the service, is taken to be built in too: the port is then the usual one,
 * and any user, password, vhost or database is accepted.
 *
 * @param server its key under {@code addresses}
 */
record ExpectedServer(SubjectFile file, Service service, String server) {
  static final String AMQP = "amqp";
  static final String AMQPS = "amqps";

  private static final Map<String, Integer> USUAL_PORTS =
      Map.of(
          AMQP,
          5672,
          AMQPS,
          5671,
          "redis",
          6379,
          "postgres",
          5432,
          "mysql",
          3306,
          "mongodb",
          27017);

  static Optional<FixedAddress> written(SubjectFile file, String server) {
    return file.addresses().entrySet().stream()
        .filter(each -> each.getKey().equalsIgnoreCase(server))
        .map(Map.Entry::getValue)
        .findAny();
  }

  /** The broker's TLS port has the host and the login of its plain one, unless it has its own. */
  FixedAddress fixed() {
    FixedAddress plain = server.equals(AMQPS) ? written(file, AMQP).orElse(null) : null;
    return written(file, server)
        .orElse(
            plain == null
                ? FixedAddress.NONE
                : new FixedAddress(
                    plain.host(), null, plain.user(), plain.password(), plain.vhost(), null));
  }

  boolean isFixed() {
    return !fixed().equals(FixedAddress.NONE) || written(file, server).isPresent();
  }

  boolean isBroker() {
    return server.equals(AMQP) || server.equals(AMQPS);
  }

  /** Whether a placeholder gives the service the port. */
  boolean isToldPort() {
    return addressPlaceholders().anyMatch(this::uses);
  }

  /** Zero where any port will do. */
  int port() {
    Integer port = fixed().port();
    if (port != null || written(file, server).isEmpty() || isToldPort()) {
      return port == null ? 0 : port;
    }
    Dependency dependency = Dependency.namedIn(file).get(server);
    return dependency != null ? dependency.port() : USUAL_PORTS.getOrDefault(server, 0);
  }

  /** Whether the relay must stand in for some part of the login. */
  boolean hasBuiltInLogin() {
    return isFixed()
        && (fixed().hasLogin()
            || !Stream.of("user", "password", spaceKey()).allMatch(this::isTold));
  }

  /** The real parts are read from the placeholders, as they are each time. */
  Login login(Supplier<Map<String, String>> placeholders) {
    FixedAddress fixed = fixed();
    return new Login(
        part("user", fixed.user(), placeholders),
        part("password", fixed.password(), placeholders),
        part(spaceKey(), isBroker() ? fixed.vhost() : fixed.database(), placeholders));
  }

  private Login.Part part(
      String key, @Nullable String fixed, Supplier<Map<String, String>> placeholders) {
    boolean any = fixed == null && isFixed() && !isTold(key);
    // Redis has no placeholder for its user, who is always the default one.
    return new Login.Part(
        () -> placeholders.get().getOrDefault(prefix() + key, "default"),
        given -> any || given.equals(fixed));
  }

  private boolean isTold(String key) {
    return uses(prefix() + key)
        || uses(prefix() + key + ".file")
        || addressPlaceholders().filter(name -> name.contains(".url")).anyMatch(this::uses);
  }

  private Stream<String> addressPlaceholders() {
    if (isBroker()) {
      return Placeholders.BROKER_ADDRESSES.stream();
    }
    return Stores.ALL.stream()
        .filter(store -> store.id().equals(server))
        .findAny()
        .map(store -> store.addressPlaceholders())
        .orElse(List.of(server + ".port"))
        .stream();
  }

  private String prefix() {
    return (isBroker() ? AMQP : server) + ".";
  }

  private String spaceKey() {
    return isBroker() ? "vhost" : "database";
  }

  private boolean uses(String placeholder) {
    return service.slots().anyMatch(slot -> slot.name().equals(placeholder));
  }
}
