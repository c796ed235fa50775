package dev.harrier.harness.subject;

import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.MessageKind;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The messages that the subject understands.
 *
 * @param sample the team's own producer, which publishes one message with the id that it is given
 * @param bodyFile a file that holds the body's bytes, relative to the subject file
 * @param bodyId the text in such bytes that each message's id replaces
 * @param contentType by default JSON for a body that starts with a brace or bracket, else plain
 *     text
 * @param bodyEncoding by default the charset that the content type names, or else UTF-8
 * @param messageId null leaves the property out
 * @param offers the failing kinds that the handler recognises by {@code ${kind}}
 * @param poison how a message that always fails differs; giving it offers that kind
 * @param flaky how a message that fails at first differs; giving it offers that kind
 * @param killer how a message on which the process dies differs; giving it offers that kind
 */
public record MessageSpec(
    @Nullable List<Template> sample,
    @Default("text") IdForm id,
    @Default("'{\"id\": \"${id}\", \"kind\": \"${kind}\"}'") Template body,
    @Nullable String bodyFile,
    @Nullable String bodyBase64,
    @Nullable String bodyId,
    @Default("{}") Map<String, Object> headers,
    @Nullable String contentType,
    @Nullable String contentEncoding,
    @Nullable BodyEncoding bodyEncoding,
    @Default("${id}") @Nullable Template messageId,
    @Nullable Template correlationId,
    @Nullable Template type,
    @Nullable Template replyTo,
    @Nullable Integer priority,
    @Default("[]") List<MessageKind> offers,
    @Nullable Variant poison,
    @Nullable Variant flaky,
    @Nullable Variant killer) {
  public static final String DIRECT_REPLY_TO = "amq.rabbitmq.reply-to";
  private static final Pattern LATIN_1 =
      Pattern.compile("(?i)charset\\s*=\\s*\"?(iso-8859-1|latin-?1)\\b");

  /** How a body's characters become bytes. ISO 8859-1 gives each the byte of its own number. */
  public enum BodyEncoding {
    UTF_8,
    ISO_8859_1
  }

  /** A body in place of the usual one, and headers on top of the usual ones. */
  public record Variant(@Nullable Template body, @Default("{}") Map<String, Object> headers) {
    @Checks("headers")
    static void checkHeaders(Map<String, Object> headers) {
      MessageSpec.checkHeaders(headers);
    }
  }

  MessageSpec with(IdForm newId, Template newBody, @Nullable String newContentType) {
    return new MessageSpec(
        sample,
        newId,
        newBody,
        bodyFile,
        bodyBase64,
        bodyId,
        headers,
        newContentType,
        contentEncoding,
        bodyEncoding,
        messageId,
        correlationId,
        type,
        replyTo,
        priority,
        offers,
        poison,
        flaky,
        killer);
  }

  public boolean isOffered(MessageKind kind) {
    return kind == MessageKind.OK || offers.contains(kind) || variantOf(kind).isPresent();
  }

  public Template bodyOf(MessageKind kind) {
    return variantOf(kind).map(Variant::body).orElse(body);
  }

  /** Each value is a {@link Template}, a number or a boolean. */
  public Map<String, Object> headersOf(MessageKind kind) {
    Map<String, Object> all = new LinkedHashMap<>(headers);
    variantOf(kind).ifPresent(variant -> all.putAll(variant.headers()));
    all.replaceAll((name, value) -> value instanceof String text ? Template.parse(text) : value);
    return all;
  }

  public String contentTypeOrDefault() {
    if (contentType != null) {
      return contentType;
    }
    return body.toString().matches("(?s)\\s*[\\[{].*") ? "application/json" : "text/plain";
  }

  /** A body that was given as bytes is held as a character for each byte. */
  public Charset charsetOf(MessageKind kind) {
    if ((bodyFile != null || bodyBase64 != null) && variantOf(kind).map(Variant::body).isEmpty()) {
      return StandardCharsets.ISO_8859_1;
    }
    boolean latin1 =
        bodyEncoding == null
            ? LATIN_1.matcher(contentTypeOrDefault()).find()
            : bodyEncoding == BodyEncoding.ISO_8859_1;
    return latin1 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8;
  }

  /** Whether the body is known to be JSON text. A compressed one is not, nor is a sample. */
  public boolean isJson() {
    return sample == null
        && contentTypeOrDefault().toLowerCase(Locale.ROOT).contains("json")
        && (contentEncoding == null || contentEncoding.matches("(?i)utf-?8|identity"));
  }

  /** Whether a body of this kind can be brought to any size. */
  public boolean canBePadded(MessageKind kind) {
    return isJson() || bodyOf(kind).uses("padding");
  }

  /** Every template of a message of this kind. */
  List<Template> templatesOf(MessageKind kind) {
    return Stream.concat(
            Stream.of(bodyOf(kind), messageId, correlationId, type, replyTo),
            headersOf(kind).values().stream())
        .filter(Template.class::isInstance)
        .map(Template.class::cast)
        .toList();
  }

  Optional<Variant> variantOf(MessageKind kind) {
    return switch (kind) {
      case OK -> Optional.empty();
      case POISON -> Optional.ofNullable(poison);
      case FLAKY -> Optional.ofNullable(flaky);
      case KILLER -> Optional.ofNullable(killer);
    };
  }

  @Checks("sample")
  static void checkSample(List<Template> sample) {
    if (sample.isEmpty()) {
      throw new IllegalArgumentException(
          "sample needs a program, as in [python3, send.py, \"${id}\"].");
    }
  }

  @Checks("priority")
  static void checkPriority(Integer priority) {
    if (priority < 0 || priority > 255) {
      throw new IllegalArgumentException("priority must be from 0 to 255.");
    }
  }

  @Checks("replyTo")
  static void checkReplyTo(Template replyTo) {
    if (replyTo.toString().equals(DIRECT_REPLY_TO)) {
      throw new IllegalArgumentException(
          "the broker refuses direct reply-to from a publisher that takes no replies. Name a queue.");
    }
  }

  @Checks("headers")
  static void checkHeaders(Map<String, Object> headers) {
    headers.forEach(
        (name, value) -> {
          if (value instanceof String text) {
            Template.parse(text);
          } else if (!(value instanceof Number || value instanceof Boolean)) {
            throw new IllegalArgumentException(
                "headers hold text, numbers and booleans, and "
                    + Names.quote(name)
                    + " is none of these.");
          }
        });
  }
}
