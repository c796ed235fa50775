package dev.harrier.harness.compose;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns an environment's addresses into placeholders. An address may be split over variables that
 * share the start of their names, as DB_HOST, DB_PORT and DB_PASSWORD do.
 */
final class SplitAddresses {
  private static final Pattern HOST_VARIABLE =
      Pattern.compile(
          "(?!.*(?:VHOST|VIRTUALHOST|MANAGEMENT|ALLOWED))(.*?)(?:" + Part.HOST.names + ")");
  private static final Pattern HOSTS = Pattern.compile("([\\w.-]*+)(:\\d++)?(?:,[\\w.:,-]++)?");

  private final Map<String, String> written;
  private final Map<String, String> mapped = new LinkedHashMap<>();
  private final Servers servers;
  private final Remarks remarks;

  private SplitAddresses(Map<String, String> written, Servers servers, Remarks remarks) {
    this.written = written;
    this.servers = servers;
    this.remarks = remarks;
  }

  /** The same variables, in the same order. */
  static Map<String, String> map(Map<String, String> written, Servers servers, Remarks remarks) {
    var addresses = new SplitAddresses(written, servers, remarks);
    written.forEach(addresses::mapHost);
    written.forEach(addresses::mapInline);
    Map<String, String> all = new LinkedHashMap<>(written);
    all.putAll(addresses.mapped);
    return all;
  }

  private void mapHost(String variable, String value) {
    Matcher name = HOST_VARIABLE.matcher(Part.squash(variable));
    Matcher hosts = HOSTS.matcher(value.strip());
    if (!name.matches() || !hosts.matches()) {
      return;
    }
    String prefix = name.group(1);
    String host = hosts.group(1);
    boolean hasPort = hosts.group(2) != null;
    Optional<String> image = servers.serviceAt(host).flatMap(service -> service.at("image").text());
    // A bare word that is no service may be anything, as in RMQ_RPC_SERVER=rpc_server.
    boolean isHost =
        servers.serviceAt(host).isPresent()
            || !name.group().matches(".*SERVERS?")
            || !value.matches("(?!localhost)[\\w-]+");
    Optional<ServerKind> guessed =
        ServerKind.ofVariable(prefix)
            .or(() -> hasPort ? ServerKind.ofPort(hosts.group(2).substring(1)) : byPort(prefix));
    // A service of the file is what its image says, whatever the variable is called.
    Optional<ServerKind> known =
        servers
            .kindAt(host)
            .or(() -> guessed.filter(kind -> image.map(kind::isBuiltAs).orElse(isHost)));
    known.ifPresent(
        kind -> {
          mapped.put(variable, hasPort ? kind.hostAndPort() : kind.placeholder(Part.HOST));
          Set<Part> missing = EnumSet.complementOf(mapRest(prefix, kind));
          missing.remove(Part.HOST);
          if (hasPort) {
            missing.remove(Part.PORT);
          }
          servers.reach(kind, host, missing);
        });
  }

  private Optional<ServerKind> byPort(String prefix) {
    return written.entrySet().stream()
        .filter(each -> Part.squash(each.getKey()).equals(prefix + "PORT"))
        .flatMap(each -> ServerKind.ofPort(each.getValue()).stream())
        .findFirst();
  }

  private void mapInline(String variable, String value) {
    if (!mapped.containsKey(variable)) {
      var inline = new InlineAddresses(servers, remarks, variable);
      String text = inline.map(value);
      if (!inline.found().isEmpty()) {
        mapped.put(variable, text);
      }
      if (inline.found().size() == 1) {
        String prefix =
            Part.squash(variable).replaceFirst("(JDBC)?(URL|URI|DSN|CONNECTION(STRING)?)S?$", "");
        mapRest(prefix, inline.found().get(0));
      }
    }
  }

  /**
   * Maps the port and login that go with a host: those with its prefix, and those that are named
   * after its kind, as POSTGRES_USER is beside DB_HOST. Tells which parts it found.
   */
  private EnumSet<Part> mapRest(String prefix, ServerKind kind) {
    EnumSet<Part> found = EnumSet.noneOf(Part.class);
    written.forEach(
        (variable, value) -> {
          String name = Part.squash(variable);
          String afterKind =
              name.replaceFirst(
                  "^(RABBITMQ|RABBIT|AMQP|REDIS|POSTGRES(QL)?|PG|MYSQL|MARIADB|MONGO(DB(?!NAME))?)",
                  "");
          boolean ofKind = ServerKind.ofVariable(name).equals(Optional.of(kind));
          Optional.of(name)
              .filter(whole -> !prefix.isEmpty() && whole.startsWith(prefix))
              .flatMap(whole -> Part.named(whole.substring(prefix.length())))
              .or(() -> ofKind ? Part.named(afterKind) : Optional.empty())
              .filter(part -> part != Part.HOST && !value.contains("://"))
              // The broker's NAME is not its vhost.
              .filter(
                  part -> kind != ServerKind.AMQP || part != Part.DATABASE || name.endsWith("HOST"))
              .ifPresent(
                  part -> {
                    mapped.put(variable, kind.placeholder(part));
                    found.add(part);
                  });
        });
    return found;
  }
}
