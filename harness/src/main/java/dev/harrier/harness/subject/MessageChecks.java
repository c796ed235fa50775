package dev.harrier.harness.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Size;
import dev.harrier.harness.ledger.MessageKind;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the messages that could not be sent, or not be told apart afterwards. */
final class MessageChecks {
  static final List<String> PLACEHOLDERS =
      List.of("id", "kind", "index", "time", "padding", "key", "amount", "number", "word");

  /** AMQP gives a property's length, and that of a header's name, one byte. */
  private static final int MAX_PROPERTY_BYTES = 255;

  /** All properties must fit one frame, which is 128 KiB. */
  private static final int MAX_HEADERS_BYTES = 100_000;

  private static final int BYTES_AROUND_A_HEADER = 10;

  /** A UUID is as long as any placeholder's value gets. */
  private static final String LONGEST_VALUE = new UUID(0, 0).toString();

  /** A backslash that is not itself escaped, and a byte beyond ASCII. */
  private static final Pattern BYTE_ESCAPE =
      Pattern.compile("(?<!\\\\)(\\\\\\\\)*+\\\\x[89a-fA-F]");

  private static final Pattern OTHER_CHARSET =
      Pattern.compile("(?i)charset\\s*+=\\s*+\"?+(utf-?(16|32)|ucs)");

  private final Document<SubjectFile> document;
  private final String section;
  private final MessageSpec spec;

  MessageChecks(Document<SubjectFile> document, String section, MessageSpec spec) {
    this.section = section;
    this.document = document;
    this.spec = spec;
  }

  void run() {
    if (spec.sample() != null) {
      sample(spec.sample());
      return;
    }
    Arrays.stream(MessageKind.values()).filter(spec::isOffered).forEach(this::kind);
    property("message-id", spec.messageId());
    property("correlation-id", spec.correlationId());
    property("type", spec.type());
    property("content-type", spec.contentType());
    property("content-encoding", spec.contentEncoding());
    property("reply-to", spec.replyTo());
    if (spec.isJson()) {
      json();
    }
  }

  private void sample(List<Template> command) {
    for (String key : document.keysAt(List.of(section.split("\\.")))) {
      if (Stream.of("sample", "id", "offers").noneMatch(allowed -> Names.same(allowed, key))) {
        document.reject(
            section + "." + key,
            key + " cannot go with sample, which gives the whole message. Only id and offers can.");
      }
    }
    if (command.stream().noneMatch(word -> word.uses("id"))) {
      document.reject(
          section + ".sample", "the producer is never told the id. Pass \"${id}\" as an argument.");
    }
    if (!spec.offers().isEmpty() && command.stream().noneMatch(word -> word.uses("kind"))) {
      document.reject(
          section + ".offers", "the producer is never told the kind. Pass \"${kind}\" in sample.");
    }
    if (spec.id() == IdForm.TEXT) {
      document.reject(
          section + ".id",
          "text ids differ in length, which would break a sampled message. Use uuid or integer.");
    }
  }

  private void kind(MessageKind kind) {
    String path = spec.variantOf(kind).isPresent() ? section + "." + kind.text() : section;
    List<Template> templates = spec.templatesOf(kind);
    for (Template template : templates) {
      SubjectChecks.known(
          document,
          template.equals(spec.body()) ? section + ".body" : path,
          template,
          PLACEHOLDERS);
    }
    if (templates.stream().noneMatch(template -> template.uses("id"))) {
      document.reject(path, "a message must carry ${id} in its body, a header or a property.");
    }
    Map<String, Object> headers = spec.headersOf(kind);
    boolean likeOk =
        spec.bodyOf(kind).equals(spec.body()) && headers.equals(spec.headersOf(MessageKind.OK));
    if (kind != MessageKind.OK
        && likeOk
        && templates.stream().noneMatch(template -> template.uses("kind"))) {
      document.reject(
          path,
          "a "
              + kind.text()
              + " message would look like any other. Use ${kind}, or give it a body or header of its own.");
    }
    headers(path + ".headers", headers);
    boolean own = spec.variantOf(kind).map(MessageSpec.Variant::body).isPresent();
    encoding((own ? path : section) + ".body", spec.bodyOf(kind), spec.charsetOf(kind));
  }

  /** A body must reach the service as the bytes that its author meant. */
  private void encoding(String path, Template body, Charset charset) {
    boolean utf8 = charset.equals(UTF_8);
    if (!charset.newEncoder().canEncode(body.toString())) {
      document.reject(path, "the body has a character that " + charset + " cannot hold.");
    } else if (utf8
        && spec.bodyEncoding() == null
        && BYTE_ESCAPE.matcher(document.quotedSourceAt(path)).find()) {
      document.reject(
          path,
          "an escape from \\x80 to \\xff may mean a byte or a character. Set messages.body-encoding"
              + " to iso-8859-1 for one byte each, or to utf-8 for text.");
    } else if (utf8
        && spec.bodyEncoding() == null
        && OTHER_CHARSET.matcher(spec.contentTypeOrDefault()).find()) {
      document.reject(
          section + ".content-type",
          "a body is written in UTF-8 or ISO 8859-1, and this names another charset. Write its"
              + " bytes as \\x escapes, with messages.body-encoding: iso-8859-1.");
    }
  }

  private void headers(String path, Map<String, Object> headers) {
    long bytes =
        headers.entrySet().stream()
            .mapToLong(
                each -> BYTES_AROUND_A_HEADER + bytesOf(each.getKey()) + bytesOf(each.getValue()))
            .sum();
    if (bytes > MAX_HEADERS_BYTES) {
      document.reject(
          path, "the headers are over the limit of " + new Size(MAX_HEADERS_BYTES) + ".");
    }
    if (headers.keySet().stream().anyMatch(name -> bytesOf(name) > MAX_PROPERTY_BYTES)) {
      document.reject(
          path, "a header's name is over AMQP's limit of " + MAX_PROPERTY_BYTES + " bytes.");
    }
  }

  private void property(String key, @Nullable Object value) {
    if (value != null && bytesOf(value) > MAX_PROPERTY_BYTES) {
      document.reject(
          section + "." + key,
          key + " can be over AMQP's limit of " + MAX_PROPERTY_BYTES + " bytes.");
    }
  }

  private static long bytesOf(Object value) {
    String text =
        value instanceof Template template
            ? template.render(name -> LONGEST_VALUE)
            : value.toString();
    return text.getBytes(UTF_8).length;
  }

  private void json() {
    String id = spec.id() == IdForm.INTEGER ? "1" : "m1";
    String sample =
        spec.body()
            .render(
                name ->
                    switch (name) {
                      case "id" -> id;
                      case "index", "key", "amount", "number" -> "1";
                      default -> "text";
                    });
    try {
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(sample);
    } catch (JsonProcessingException e) {
      document.reject(
          section + ".body",
          "the body is not valid JSON. Put text placeholders in double quotes, or set content-type.");
    }
  }
}
