package dev.harrier.harness.compose;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the addresses inside one text into placeholders: URLs, DSNs and connection strings. */
final class InlineAddresses {
  /** Scheme, login, hosts, path and query. */
  private static final Pattern URL =
      Pattern.compile(
          "(?<![\\w+])((?:(?:jdbc|r2dbc):)?[A-Za-z][\\w+]*+)://(?:((?:(?!://)[^\\s\"']){0,300})@)?"
              + "([^\\s/?;\"'@]*?)(/[^\\s?;,\"']*+)?(?:\\?([^\\s;\"']*+))?(?=[\\s;\"']|$|,[\\w+]++://)");

  /** Go's form for MySQL. */
  private static final Pattern DSN =
      Pattern.compile("[^\\s=\"']{0,300}@tcp\\(([\\w.-]*+)(?::\\d*+)?\\)/[\\w-]*+");

  private static final Pattern PAIR =
      Pattern.compile(
          "(?i)(?<=^|[;,\\s])((?:user |data )?\\w++)(\\h*+=\\h*+)('[^']*+'|[^;,\\s]*+)");
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(?<![\\w.@-])([\\w.-]++):(\\d{2,5})(?![\\w.])");

  /** What a URL's query says of its old server, or of TLS. */
  private static final Pattern OLD_OPTION =
      Pattern.compile(
          "(?i)(user(name)?|password|host|port|db|dbname|ssl.*|tls.*|(use|require)ssl|replicaSet"
              + "|authSource|authMechanism|directConnection)(=.*)?|");

  private static final Map<String, String> WHOLE_URLS =
      Map.of(
          "amqp", "${amqp.url}",
          "amqps", "${amqp.url}",
          "redis", "${redis.url}",
          "rediss", "${redis.url}",
          "postgresql", "${postgres.url}",
          "mysql", "${mysql.url}",
          "mongodb", "${mongodb.url}",
          "jdbc:postgresql", "${jdbc.url}",
          "jdbc:mysql", "${mysql.jdbc.url}",
          "jdbc:mariadb", "${mariadb.jdbc.url}");

  private final Servers servers;
  private final Remarks remarks;
  private final String where;
  private final List<ServerKind> found = new ArrayList<>();

  /** One is made for each text. {@code where} names that in remarks. */
  InlineAddresses(Servers servers, Remarks remarks, String where) {
    this.servers = servers;
    this.remarks = remarks;
    this.where = where;
  }

  /** The servers that {@link #map} has found. */
  List<ServerKind> found() {
    return found;
  }

  String map(String text) {
    String mapped = replace(DSN, replace(URL, text, this::url), this::dsn);
    return found.isEmpty() && !mapped.contains("://")
        ? connectionString(mapped)
            .orElseGet(() -> replace(HOST_AND_PORT, mapped, this::hostAndPort))
        : mapped;
  }

  private static String replace(Pattern form, String text, Function<MatchResult, String> by) {
    return form.matcher(text).replaceAll(match -> Matcher.quoteReplacement(by.apply(match)));
  }

  private void reach(ServerKind kind, String hosts, Set<Part> missing) {
    found.add(kind);
    servers.reach(kind, hosts.replaceFirst("[:,].*", ""), missing);
  }

  private String url(MatchResult url) {
    String scheme = url.group(1).toLowerCase(Locale.ROOT).replace("+srv", "");
    ServerKind kind = ServerKind.ofScheme(scheme).orElse(null);
    if (kind == null) {
      // As in "dockerize -wait tcp://db:5432".
      return scheme.equals("tcp")
          ? replace(HOST_AND_PORT, url.group(), this::hostAndPort)
          : url.group();
    }
    reach(kind, url.group(3), Set.of());
    if (scheme.matches(".*(amqp|redis|rabbitmq|valkey)s")) {
      remarks.add(where + " asked for TLS, and now connects without it.");
      scheme = scheme.substring(0, scheme.length() - 1);
    }
    String mapped =
        WHOLE_URLS.getOrDefault(
            scheme,
            "%s://%s@%s/%s"
                .formatted(
                    scheme, kind.login(), kind.hostAndPort(), kind.placeholder(Part.DATABASE)));
    boolean hasQuery = mapped.matches("\\$\\{(postgres|mongodb|.*jdbc)\\.url}");
    String options =
        Stream.of((url.group(5) == null ? "" : url.group(5)).split("&", -1))
            .map(
                option ->
                    hasQuery ? option : option.replaceFirst("(?i)^sslmode=.*", "sslmode=disable"))
            .filter(
                option ->
                    !OLD_OPTION.matcher(option).matches()
                        || (!hasQuery && option.equals("sslmode=disable")))
            .collect(Collectors.joining("&"));
    return options.isEmpty() ? mapped : mapped + (hasQuery ? "&" : "?") + options;
  }

  private String dsn(MatchResult dsn) {
    ServerKind kind = ServerKind.MYSQL;
    reach(kind, dsn.group(1), Set.of());
    return "%s@tcp(%s)/%s"
        .formatted(kind.login(), kind.hostAndPort(), kind.placeholder(Part.DATABASE));
  }

  /** ADO.NET's {@code Host=db;Username=app}, and libpq's {@code host=db user=app}. */
  private Optional<String> connectionString(String text) {
    List<MatchResult> pairs = PAIR.matcher(text).results().toList();
    Optional<String> host =
        pairs.stream()
            .filter(pair -> Part.named(pair.group(1)).equals(Optional.of(Part.HOST)))
            .map(pair -> pair.group(3).replaceFirst(":.*", ""))
            .findFirst();
    ServerKind kind =
        host.flatMap(
                name ->
                    servers.serviceAt(name).isPresent()
                        ? servers.kindAt(name)
                        : ServerKind.ofVariable(Part.squash(where)))
            .orElse(null);
    if (kind == null) {
      return Optional.empty();
    }
    Set<Part> missing = EnumSet.allOf(Part.class);
    String mapped = replace(PAIR, text, pair -> pair(pair, kind, missing));
    if (kind != ServerKind.AMQP && missing.remove(Part.PORT)) {
      mapped =
          mapped.replaceFirst(";$", "")
              + (text.contains(";") ? ";Port=" : " port=")
              + kind.placeholder(Part.PORT);
    }
    reach(kind, host.orElseThrow(), missing);
    return Optional.of(mapped);
  }

  private static String pair(MatchResult pair, ServerKind kind, Set<Part> missing) {
    Part part = Part.named(pair.group(1)).orElse(null);
    if (part == null) {
      return pair.group();
    }
    missing.remove(part);
    boolean hasPort = part == Part.HOST && pair.group(3).contains(":");
    if (hasPort) {
      missing.remove(Part.PORT);
    }
    return pair.group(1) + pair.group(2) + (hasPort ? kind.hostAndPort() : kind.placeholder(part));
  }

  /** Another port of the same server, such as the broker's management port, is left alone. */
  private String hostAndPort(MatchResult address) {
    ServerKind kind = servers.kindAt(address.group(1)).orElse(null);
    if (kind == null || !ServerKind.ofPort(address.group(2)).equals(Optional.of(kind))) {
      return address.group();
    }
    // A script that only waits for the port needs no login, but a client would.
    boolean isClient = !where.equals("command") && !Part.squash(where).contains("WAIT");
    reach(kind, address.group(1), isClient ? EnumSet.range(Part.USER, Part.DATABASE) : Set.of());
    return kind.hostAndPort();
  }
}
