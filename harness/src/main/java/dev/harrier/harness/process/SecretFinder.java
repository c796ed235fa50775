package dev.harrier.harness.process;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the secrets inside a longer value: a URL, a connection string, JSON or a list of options.
 * The value's syntax is not known, so each reading of where a secret ends is kept. A program may
 * print a secret as it was written or as it decoded it, so both are kept too.
 */
final class SecretFinder {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A password may hold a bare slash, unless it reads as a port and a path. */
  private static final Pattern URL_LOGIN =
      Pattern.compile(
          "(?<![\\w+.-])(?<scheme>[\\w+.-]*+)://(?<user>[^/:@\\s\"'\\[]*+)"
              + "(?::(?<password>[^/\\s]*|(?!\\d++/)(?:(?!://)[^\\s@]){1,256}+))?@");

  /** In any other scheme, a login with no password is a key, as in Sentry's DSN. */
  private static final Pattern LOGS_IN_BY_NAME =
      Pattern.compile("(?i)amqp|postgres|mysql|mariadb|mongodb|sqlserver|ssh|ftp");

  /** A user this long is a key even beside a password. */
  private static final int SHORTEST_KEY = 16;

  /** Go's user:password@tcp(host), and Oracle's thin:user/password@host. */
  private static final Pattern DSN_PASSWORD =
      Pattern.compile(":(\\S{1,256})@(?:tcp|unix)\\(|:(?:thin|oci):[^/@\\s]++/([^@\\s]++)@");

  /** Ends where the value starts, in: name=, "name":, name: , --name and an XML element. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?<![\\w.-])(?<!\\$\\{)(?<name>[\\w.-]++)"
              + "(?<sign>[\"']?\\h*+=>?|[\"']\\h*+:|:(?=[\\h\"'])|>|\\h)\\h*+");

  /** Secret only as a URL's parameter. */
  private static final Pattern QUERY_KEY =
      Pattern.compile("(?i)[?&](?:key|sig|[\\w-]*signature)=([^&;#\\s\"']++)");

  private static final List<Pattern> QUOTED =
      List.of(
          Pattern.compile("\"((?:[^\"\\\\]++|\\\\.|\"\"){0,500}+)\""),
          Pattern.compile("'((?:[^'\\\\]++|\\\\.|''){0,500}+)'"),
          Pattern.compile("[\"']([^\"']++)"),
          Pattern.compile("\\{(?!\\s*+[\"'])((?:[^}]++|}}){0,500}+)}"));

  private static final List<Pattern> BARE =
      List.of(
          Pattern.compile("(?![{\\[])([^&;\\s\"']{1,4096})"),
          Pattern.compile(
              "(?![{\\[])([^&;\\s\"']{1,4096}?)(?:,\\h*+[\\w.-]++[=:]|</|[,})\\]]++(?!\\S))"));

  /** A connection string's value may hold spaces and quotes, and so may one after a colon. */
  private static final Pattern UP_TO_SEMICOLON =
      Pattern.compile("(?![{\\[\"'])([^;\\v]{1,4096}?)(?:[;\\v]|,\\h++[\\w.-]++:\\h|$)");

  /** These are no secret even inside a JSON object such as "credentials". */
  private static final Pattern PLAIN_KEY =
      Pattern.compile("(?i).*(host|port|name|user|url|uri|type|database|region|protocol)s?");

  private static final Pattern AUTHORIZATION =
      Pattern.compile("(?i)\\b(?:Bearer|Basic) ([\\w.~+/=-]{8,})");
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[\\w.]*+}?[,})\\]]*+");

  /** A placeholder, or a value that is hidden already. */
  private static final Pattern NO_VALUE =
      Pattern.compile("(?:\\$\\{[\\w.]*+}|\\*{3})(?![^\\s,;&})\\]])");

  private final Set<String> found = new LinkedHashSet<>();

  private SecretFinder() {}

  static Set<String> within(String text) {
    SecretFinder finder = new SecretFinder();
    finder.search(text);
    return finder.found;
  }

  private void search(String text) {
    searchLogins(text);
    searchNamedValues(text);
    if (text.contains("\\\"")) {
      searchNamedValues(text.replace("\\\"", "\""));
    }
    for (Pattern form : List.of(DSN_PASSWORD, QUERY_KEY, AUTHORIZATION)) {
      form.matcher(text).results().forEach(match -> add(match.group(match.start(1) < 0 ? 2 : 1)));
    }
    Matcher opening = Pattern.compile("[{\\[]\\s*+[\"{]").matcher(text);
    if (opening.find()) {
      try {
        searchJson(JSON.readTree(text.substring(opening.start())), false);
      } catch (JsonProcessingException notJson) {
        // What is only like JSON has been searched as text.
      }
    }
  }

  private void searchLogins(String text) {
    for (Matcher login = URL_LOGIN.matcher(text); login.find(); ) {
      String user = login.group("user");
      String password = login.group("password") == null ? "" : login.group("password");
      add(password);
      if (!LOGS_IN_BY_NAME.matcher(login.group("scheme")).find()
          && (password.isEmpty() || user.length() >= SHORTEST_KEY)) {
        add(user);
      }
    }
  }

  private void searchNamedValues(String text) {
    boolean hasSemicolons = text.contains(";");
    for (Matcher named = NAME.matcher(text); named.find(); ) {
      String name = named.group("name");
      String sign = named.group("sign");
      boolean isProse =
          sign.isBlank() && (!name.startsWith("-") || text.startsWith("-", named.end()));
      if (isProse || !Redaction.looksSecret(name)) {
        continue;
      }
      int start = named.end();
      if (NO_VALUE.matcher(text).region(start, text.length()).lookingAt()) {
        continue;
      }
      QUOTED.forEach(form -> addAt(form, text, start));
      BARE.forEach(form -> addAt(form, text, start));
      if (sign.equals(":") || (hasSemicolons && sign.endsWith("="))) {
        addAt(UP_TO_SEMICOLON, text, start);
      }
    }
  }

  private void searchJson(JsonNode node, boolean secret) {
    if (node.isObject()) {
      // As in {"name": "DB_PASSWORD", "value": "..."}.
      boolean namesASecret = Redaction.looksSecret(node.path("name").asText());
      node.properties()
          .forEach(
              entry ->
                  searchJson(
                      entry.getValue(),
                      Redaction.looksSecret(entry.getKey())
                          || ((secret || namesASecret)
                              && !PLAIN_KEY.matcher(entry.getKey()).matches())));
    } else if (node.isArray()) {
      node.forEach(item -> searchJson(item, secret));
    } else {
      if (secret) {
        add(node.asText());
      }
      search(node.asText());
    }
  }

  private void addAt(Pattern form, String text, int start) {
    Matcher value = form.matcher(text).region(start, text.length());
    if (value.lookingAt()) {
      String written = value.group(1).strip();
      add(written);
      add(written.replaceAll("\\\\([\\\\\"'/])|([\"'}])\\2", "$1$2"));
    }
  }

  private void add(String secret) {
    if (!secret.isBlank() && !PLACEHOLDER.matcher(secret).matches()) {
      found.add(secret);
      UrlText.decode(secret).filter(decoded -> !decoded.isBlank()).ifPresent(found::add);
    }
  }
}
