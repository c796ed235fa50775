package dev.harrier.harness.compose;

import dev.harrier.harness.process.Redaction;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Remarks on what still looks like an address once the known ones are placeholders. A container is
 * on this machine's network, so such an address may well lead to a real server.
 */
record Leftovers(Servers servers, Remarks remarks) {
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\$\\{[\\w.]++}");

  /** Stands for a placeholder, and is part of no host's name. */
  private static final String MAPPED = "\0";

  /** In each, the first group is the host. */
  private static final List<Pattern> ADDRESSES =
      List.of(
          Pattern.compile("://(?:[^\\s/@]*+@)*+([^\\s/?;,\"'@\\x00]++)(?![^\\s/]*@)"),
          Pattern.compile(
              "(?i)\\b(?:host(?:name)?|server|data source|addr|address)\"?\\h*+[=:]\\h*+\"?([^\\s;,\"\\x00]++)"),
          Pattern.compile(
              "(?<![\\w.-])((?:\\d{1,3}\\.){3}\\d{1,3}(?::\\d++)?|\\[[\\p{XDigit}:]{3,}])"),
          Pattern.compile("(?<![\\w./-])([A-Za-z][\\w.-]*+:\\d{2,5})(?![\\w.:-])"),
          Pattern.compile(
              "(?i)(?<![\\w./-])((?:[\\w-]++\\.){1,10}(?:com|net|org|io|co|cloud|internal|local|lan"
                  + "|corp|svc|example|test|[a-z]{2}(?<!py|js|ts|rb|sh|go|md|gz))|localhost)(?![\\w.-])"));

  private static final Pattern NAMES_AN_ADDRESS =
      Pattern.compile(
          "(?!.*(VHOST|VIRTUALHOST|ALLOWED|USER(NAME)?$|PASSWORD$)).*((HOST|ADDR|ENDPOINT).*|SERVERS?|UR[LI]S?"
              + "|DSN|BROKERS?|NODES|SEEDS|IP|PROXY|SOCKET|CONN(ECTION)?STR(ING)?S?.*)");

  /** Its value may be a service's name by chance, as in DB_USER=postgres. */
  private static final Pattern NAMES_NO_ADDRESS =
      Pattern.compile(".*(USER(NAME)?|DB|DATABASE|NAME|TYPE|DRIVER|DIALECT|ENGINE|QUEUE|EXCHANGE)");

  /** {@code where} is a variable's name, or a key of the subject file. */
  void check(String where, String text) {
    String left = PLACEHOLDER.matcher(text).replaceAll(MAPPED).strip();
    String name = Part.squash(where);
    boolean secret = Redaction.looksSecret(where);
    Optional<String> host =
        hostIn(left).or(() -> Optional.of(left).filter(word -> isService(name, word)));
    if (host.isPresent()) {
      boolean shown = !secret && Redaction.ofUrls(left).contains(host.get());
      remarks.add(
          where + " still names " + (shown ? host.get() : "a host") + ", which is not Harrier's.");
    } else if (NAMES_AN_ADDRESS.matcher(name).matches()
        && !left.isEmpty()
        && !left.contains(MAPPED)) {
      remarks.add(where + " may be an address that is not Harrier's.");
    }
    if (secret ? !left.isEmpty() && !left.contains(MAPPED) : !Redaction.ofUrls(text).equals(text)) {
      remarks.add(where + " looks secret, and its value is now in this file.");
    }
  }

  private static Optional<String> hostIn(String text) {
    return ADDRESSES.stream()
        .map(form -> form.matcher(text))
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .findFirst();
  }

  private boolean isService(String name, String word) {
    return servers.serviceAt(word).isPresent()
        && (NAMES_AN_ADDRESS.matcher(name).matches() || !NAMES_NO_ADDRESS.matcher(name).matches());
  }
}
