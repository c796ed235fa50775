package dev.harrier.harness.subject;

import static dev.harrier.harness.subject.ExpectedServer.AMQP;
import static dev.harrier.harness.subject.ExpectedServer.AMQPS;

import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.wire.login.StoreLogins;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the mistakes in how a subject reaches its servers. */
record ConnectionChecks(Subject subject, Document<SubjectFile> document) {
  /** Steps have these as their servers, beside the stores. */
  private static final List<String> RESERVED = List.of(AMQP, AMQPS, "rabbitmq", "http");

  void run() {
    SubjectFile file = subject.file();
    // A service left to its own defaults would connect to a real broker.
    if (Placeholders.BROKER_ADDRESSES.stream().noneMatch(subject::uses)
        && Stream.of(AMQP, AMQPS).allMatch(key -> ExpectedServer.written(file, key).isEmpty())) {
      document.reject(
          "command",
          "the service is never told where the broker is. Pass ${amqp.url}, or ${amqp.port} and the other parts, in env or command. If the address is built in, give it under addresses.amqp.");
    }
    file.addresses().forEach(this::address);
    Set<String> taken = new HashSet<>();
    file.dependencies().forEach((name, dependency) -> dependency(name, dependency, taken));
    tls();
  }

  /** The placeholders that this subject's own keys add to those that any subject may use. */
  static List<String> placeholders(SubjectFile file) {
    return Dependency.namedIn(file).keySet().stream()
        .flatMap(name -> Stream.of(name + ".host", name + ".port"))
        .toList();
  }

  /** Whether the subject is told where a store is, or has that built in. */
  static boolean reaches(Subject subject, Store store) {
    return Placeholders.of(store).stream().anyMatch(subject::uses) || isFixed(subject, store);
  }

  static boolean isFixed(Subject subject, Store store) {
    return ExpectedServer.written(subject.file(), store.id()).isPresent();
  }

  static boolean usesTls(Subject subject) {
    return ExpectedServer.written(subject.file(), AMQPS).isPresent()
        || Placeholders.TLS_ADDRESSES.stream().anyMatch(subject::uses);
  }

  static String notListening(String name, Dependency dependency) {
    return "nothing listens at %s. Start %s before the run.".formatted(dependency.address(), name);
  }

  private void address(String key, FixedAddress address) {
    String server = key.toLowerCase(Locale.ROOT);
    boolean broker = server.equals(AMQP) || server.equals(AMQPS);
    boolean store = storeIds().contains(server);
    List<String> known = new ArrayList<>(List.of(AMQP, AMQPS));
    known.addAll(storeIds());
    known.addAll(Dependency.namedIn(subject.file()).keySet());
    String path = "addresses." + key;
    if (!known.contains(server)) {
      document.reject(List.of("addresses", key), Names.unknown("server", key, known));
    } else if (broker && address.database() != null) {
      document.reject(path + ".database", "the broker has a vhost, and no database.");
    } else if (store && address.vhost() != null) {
      document.reject(path + ".vhost", "a store has a database, and no vhost.");
    } else if (!broker && !store && address.hasLogin()) {
      document.reject(path, "a dependency checks its own login. Give only host and port.");
    } else if (store
        && !StoreLogins.supports(server)
        && expected(server).anyMatch(ExpectedServer::hasBuiltInLogin)) {
      document.reject(
          path,
          ("only the host and port of %s can be fixed. Pass the service ${%1$s.user},"
                  + " ${%1$s.password} and ${%1$s.database}.")
              .formatted(server));
    }
    if (address.hasName() && subject.services().stream().allMatch(each -> each.image() == null)) {
      document.reject(
          path + ".host",
          ("a process cannot be given the host name %s. Run the service as an image, or pass it"
                  + " ${%s.host} and leave host out.")
              .formatted(Names.quote(String.valueOf(address.host())), server));
    }
  }

  /** The set has the names and addresses of the earlier ones. */
  private void dependency(String key, Dependency dependency, Set<String> taken) {
    String name = key.toLowerCase(Locale.ROOT);
    List<String> path = List.of("dependencies", key);
    String listening = dependency.listening().map(Object::toString).orElse(null);
    if (!name.matches("[a-z][\\w-]{0,39}")) {
      document.reject(path, "a dependency's name is a word of letters, digits, - and _.");
    } else if (RESERVED.contains(name) || storeIds().contains(name) || !taken.add(name)) {
      document.reject(path, Names.quote(key) + " names another server. Choose another name.");
    } else if (listening == null) {
      document.reject(path, notListening(key, dependency));
    } else if (!taken.add(listening)) {
      document.reject(path, "another dependency has the address " + dependency.address() + ".");
    } else if (expected(name).noneMatch(each -> each.isToldPort() || each.isFixed())) {
      // It would go straight to the server, where no step can be seen.
      document.reject(
          path,
          "the service is never told where %s is. Pass ${%1$s.host} and ${%1$s.port} in env or command."
              .formatted(name));
    }
  }

  private void tls() {
    boolean certificates = subject.file().tls().clientCertificates();
    if (!usesTls(subject) && (certificates || Placeholders.TLS.stream().anyMatch(subject::uses))) {
      document.reject(
          certificates ? "tls" : "env",
          "the service is never told where the broker's TLS port is. Pass ${amqps.url} or ${amqps.port}.");
    }
    Placeholders.CLIENT_CERTIFICATE.stream()
        .filter(name -> !certificates && subject.uses(name))
        .findFirst()
        .ifPresent(
            name ->
                document.reject("env", "${" + name + "} needs tls: {client-certificates: true}."));
  }

  /** The placeholders that have no value in this subject's runs. */
  static List<String> withoutValue(Subject subject) {
    if (!usesTls(subject)) {
      return Placeholders.TLS;
    }
    return subject.file().tls().clientCertificates() ? List.of() : Placeholders.CLIENT_CERTIFICATE;
  }

  private Stream<ExpectedServer> expected(String server) {
    return subject.services().stream()
        .map(each -> new ExpectedServer(subject.file(), each, server));
  }

  private static List<String> storeIds() {
    return Stores.ALL.stream().map(Store::id).toList();
  }
}
