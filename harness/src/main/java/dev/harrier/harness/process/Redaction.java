package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The secrets that must not show in what Harrier writes: the passwords that it makes, the values of
 * variables and options with secret-looking names, and those inside other values, such as a URL's
 * password. Immutable.
 */
public final class Redaction {
  /** Harrier's own passwords are known by their form, so one made later is hidden too. */
  public static final String PASSWORD_PREFIX = "harrierpw";

  /** How many hexadecimal digits follow the prefix. */
  public static final int PASSWORD_DIGITS = 32;

  /** What stands in a secret's place. */
  public static final String MASK = "***";

  /** Hiding anything shorter would shred a log and protect little. */
  private static final int SHORTEST = 4;

  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "PASS(WORD|WD|PHRASE)|SECRET|TOKEN|CREDENTIAL|(API|ACCESS|PRIVATE)_?KEY|(?<!OLD)PWD"
              + "|(^|_)(PASS|PW|AUTH|AUTHORIZATION|COOKIE|SHARED_ACCESS_SIGNATURE)$|(?<!ROUTING|BINDING|PUBLIC)_KEY$");
  private static final Pattern NAMES_A_PLACE = Pattern.compile("_(FILE|PATH|DIR|URL|URI)$");

  /** As UTF-8, a character for each byte, since output is hidden before anything decodes it. */
  private final List<String> secrets;

  private Redaction(List<String> secrets) {
    this.secrets = secrets;
  }

  /** The secrets of this process's environment, of further variables, and of a command's words. */
  public static Redaction of(Map<String, String> variables, List<String> words) {
    return of(variables, words, List.of());
  }

  /** Also hides {@code known}, which are secrets that no variable or word need hold. */
  public static Redaction of(
      Map<String, String> variables, List<String> words, List<String> known) {
    List<String> found = new ArrayList<>(known);
    BiConsumer<String, String> consider =
        (name, value) -> {
          // In a connection string PWD is a password, but as a variable it is the working folder.
          if (looksSecret(name) && !name.equals("PWD")) {
            found.add(value);
          }
          found.addAll(SecretFinder.within(value));
        };
    System.getenv().forEach(consider);
    variables.forEach(consider);
    String option = "";
    for (String word : words) {
      consider.accept(option, word);
      option = word.matches("-[\\w.-]+") ? word : "";
    }
    return new Redaction(
        found.stream()
            .flatMap(String::lines)
            .map(String::strip)
            .filter(
                value -> value.length() >= SHORTEST && !value.matches("(?i)true|false|null|none"))
            .map(Redaction::asBytes)
            .distinct()
            .toList());
  }

  /** Whether a variable, option or key of this name is likely to hold a secret. */
  public static boolean looksSecret(String name) {
    String words =
        name.replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_").toUpperCase(Locale.ROOT);
    return SECRET_NAME.matcher(words).find() && !NAMES_A_PLACE.matcher(words).find();
  }

  /** The text without the secrets that it shows by itself, as in a URL or password=VALUE. */
  public static String ofUrls(String text) {
    return new Redaction(SecretFinder.within(text).stream().map(Redaction::asBytes).toList())
        .apply(text);
  }

  private static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** The text with three asterisks for each secret, and for one that a closing "..." cuts short. */
  public String apply(String text) {
    Stream<String> cutShort =
        !text.endsWith("...")
            ? Stream.of()
            : secrets.stream()
                .flatMap(
                    secret ->
                        IntStream.range(SHORTEST, Math.min(secret.length(), text.length()))
                            .mapToObj(length -> secret.substring(0, length) + "..."));
    byte[] bytes = text.getBytes(UTF_8);
    Masker masker = new Masker(Stream.concat(secrets.stream(), cutShort).toList());
    return new String(masker.next(bytes, bytes.length, true), UTF_8);
  }

  /** Hides the same secrets in one stream of output. */
  public Masker masker() {
    return new Masker(secrets);
  }

  @Override
  public String toString() {
    return secrets.size() + " secrets";
  }
}
