package dev.harrier.harness.subject;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The messages that the subject understands.
 *
 * @param contentType by default JSON for a body that starts with a brace or bracket, else plain
 *     text
 * @param messageId null leaves the property out
 * @param offers the failing kinds that the handler recognises by {@code ${kind}}
 * @param poison how a message that always fails differs; giving it offers that kind
 * @param flaky how a message that fails at first differs; giving it offers that kind
 */
public record MessageSpec(
    @Default("text") IdForm id,
    @Default("'{\"id\": \"${id}\", \"kind\": \"${kind}\"}'") Template body,
    @Default("{}") Map<String, Object> headers,
    @Nullable String contentType,
    @Default("${id}") @Nullable Template messageId,
    @Nullable Template correlationId,
    @Nullable Template type,
    @Default("[]") List<MessageKind> offers,
    @Nullable Variant poison,
    @Nullable Variant flaky) {

  /** A body in place of the usual one, and headers on top of the usual ones. */
  public record Variant(@Nullable Template body, @Default("{}") Map<String, Object> headers) {
    static void checkHeaders(Map<String, Object> headers) {
      MessageSpec.checkHeaders(headers);
    }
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

  public boolean isJson() {
    return contentTypeOrDefault().toLowerCase(Locale.ROOT).contains("json");
  }

  /** Whether a body of this kind can be brought to any size. */
  public boolean canBePadded(MessageKind kind) {
    return isJson() || bodyOf(kind).uses("padding");
  }

  /** Every template of a message of this kind. */
  List<Template> templatesOf(MessageKind kind) {
    return Stream.concat(
            Stream.of(bodyOf(kind), messageId, correlationId, type),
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
    };
  }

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
