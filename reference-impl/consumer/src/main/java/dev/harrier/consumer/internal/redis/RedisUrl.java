package dev.harrier.consumer.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.internal.settings.ServerUrl;
import dev.harrier.consumer.internal.support.Require;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a Redis URL of any form says. No error quotes the URL, since a mistyped password can end up
 * in any part of it.
 *
 * @param seeds the servers that the URL lists: the one Redis, the Sentinels, or a cluster's nodes
 * @param data the login, database and TLS for a server that holds data, at any address
 * @param master the name by which Sentinels know the primary; empty in the other forms
 * @param replicas how many replicas must have a record, if the URL says
 */
record RedisUrl(
    Form form, List<RedisConfig> seeds, RedisConfig data, String master, OptionalInt replicas) {

  enum Form {
    SINGLE,
    SENTINEL,
    CLUSTER
  }

  private static final int SENTINEL_PORT = 26_379;
  private static final Pattern LIST_SCHEME = Pattern.compile("(?i)rediss?-(sentinel|cluster):");
  private static final Pattern LIST =
      Pattern.compile(
          "(?i)(?<scheme>rediss?)-(?<form>sentinel|cluster)://(?<login>[^@/?#\\s]*@)?"
              + "(?<hosts>[^@/?#]+)(?<path>/[^@/?#]*)?"
              + "(?:\\?(?<query>[^@#\\s]*))?(?:#(?<master>[^@#?&\\s]*))?");

  private static final String LIST_FORM =
      "the Redis URL must look like redis-sentinel://user:password@host:26379,host:26379/0#master"
          + " or redis-cluster://user:password@host:6379,host:6379, with rediss for TLS;"
          + " percent-encode any space or @ / ? # & % in a password";

  /** The last two are Lettuce's, and have no effect here. */
  private static final Set<String> CLUSTER_OPTIONS = Set.of("replicas", "timeout", "clientname");

  private static final Set<String> SENTINEL_OPTIONS =
      Set.of("sentinelmasterid", "sentinelusername", "sentinelpassword");

  static RedisUrl parse(String text) {
    String url = text.strip();
    if (LIST_SCHEME.matcher(url).lookingAt()) {
      Matcher parts = LIST.matcher(url);
      Require.that(parts.matches(), LIST_FORM);
      return ofList(parts);
    }
    RedisConfig server = RedisConfig.parse(url);
    // This form has always let other clients' options pass.
    Matcher replicas = Pattern.compile("(?i)[?&]replicas=([^&#]*)").matcher(url);
    return new RedisUrl(
        Form.SINGLE,
        List.of(server),
        server,
        "",
        count(replicas.find() ? replicas.group(1) : null));
  }

  private static RedisUrl ofList(Matcher parts) {
    String start = parts.group("scheme") + "://" + requireNonNullElse(parts.group("login"), "");
    String path = requireNonNullElse(parts.group("path"), "");
    List<RedisConfig> listed =
        Stream.of(parts.group("hosts").split(","))
            .filter(host -> !host.isBlank())
            .map(host -> ServerUrl.parse(start + host.strip() + path))
            .map(url -> url.orElseThrow(() -> new IllegalArgumentException(LIST_FORM)))
            .map(RedisConfig::new)
            .toList();
    Require.that(!listed.isEmpty(), LIST_FORM);
    Map<String, String> options = options(requireNonNullElse(parts.group("query"), ""));
    String master = decode(requireNonNullElse(parts.group("master"), ""));
    return parts.group("form").equalsIgnoreCase("sentinel")
        ? ofSentinels(listed, options, master)
        : ofCluster(listed, options, master);
  }

  private static RedisUrl ofSentinels(
      List<RedisConfig> listed, Map<String, String> options, String fragment) {
    Require.that(
        options.keySet().stream()
            .allMatch(name -> SENTINEL_OPTIONS.contains(name) || CLUSTER_OPTIONS.contains(name)),
        "a redis-sentinel URL's options are sentinelMasterId, sentinelUsername, sentinelPassword"
            + " and replicas");
    String master = options.getOrDefault("sentinelmasterid", fragment);
    Require.that(
        !master.isBlank() && (fragment.isEmpty() || fragment.equals(master)),
        "a redis-sentinel URL must name one master, as in #mymaster or ?sentinelMasterId=mymaster");
    String user = options.getOrDefault("sentinelusername", "");
    String password = options.getOrDefault("sentinelpassword", "");
    Require.that(user.isEmpty() || !password.isEmpty(), "sentinelUsername needs sentinelPassword");
    List<RedisConfig> sentinels =
        listed.stream()
            .map(RedisConfig::url)
            .map(
                url ->
                    new ServerUrl(
                        url.scheme(),
                        user,
                        password.isEmpty() ? null : password,
                        url.host(),
                        requireNonNullElse(url.port(), SENTINEL_PORT),
                        "",
                        false))
            .map(RedisConfig::new)
            .toList();
    return new RedisUrl(
        Form.SENTINEL, sentinels, listed.get(0), master, count(options.get("replicas")));
  }

  private static RedisUrl ofCluster(
      List<RedisConfig> nodes, Map<String, String> options, String fragment) {
    Require.that(
        CLUSTER_OPTIONS.containsAll(options.keySet()) && fragment.isEmpty(),
        "a redis-cluster URL's only option is replicas");
    Require.that(nodes.get(0).getDatabase() == 0, "Redis Cluster has only database 0");
    return new RedisUrl(Form.CLUSTER, nodes, nodes.get(0), "", count(options.get("replicas")));
  }

  /** By their names in lower case. */
  private static Map<String, String> options(String query) {
    Map<String, String> options = new HashMap<>();
    for (String option : query.split("&", -1)) {
      if (!option.isEmpty()) {
        String[] pair = option.split("=", 2);
        Require.that(pair.length == 2, LIST_FORM);
        Require.that(
            options.put(pair[0].toLowerCase(Locale.ROOT), decode(pair[1])) == null,
            "the Redis URL gives an option twice");
      }
    }
    return options;
  }

  private static String decode(String part) {
    Require.that(!part.matches(".*%(?!\\p{XDigit}{2}).*"), LIST_FORM);
    return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
  }

  private static OptionalInt count(@Nullable String replicas) {
    if (replicas == null) {
      return OptionalInt.empty();
    }
    Require.that(replicas.matches("\\d{1,2}"), "the Redis URL's replicas must be from 0 to 99");
    return OptionalInt.of(Integer.parseInt(replicas));
  }

  @Override
  public String toString() {
    return seeds.stream().map(RedisConfig::toString).collect(Collectors.joining(","));
  }
}
