package dev.harrier.harness.subject;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a body that is given as bytes, and picks an id form that keeps such bytes valid. */
record MessageBodies(Document<SubjectFile> document, String section, Path home) {
  private static final int MAX_BYTES = 16 << 20;
  private static final String PLACEHOLDER =
      "\\$\\{(" + String.join("|", MessageChecks.PLACEHOLDERS) + ")}";
  private static final Pattern CONTROL_BYTE = Pattern.compile("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f]");
  private static final String BYTE_ORDER_MARK = asBytes("\uFEFF");

  /** The messages at this section, with their body in place. Mistakes go to the document. */
  MessageSpec resolve(MessageSpec spec) {
    if (spec.sample() != null) {
      return spec.with(states("id") ? spec.id() : IdForm.UUID, spec.body(), null);
    }
    List<String> given =
        Stream.of("body", "body-file", "body-base64").filter(this::states).toList();
    if (given.size() > 1) {
      document.reject(
          section + "." + given.get(1), "give only one of " + String.join(", ", given) + ".");
      return spec;
    }
    try {
      if (spec.bodyFile() != null) {
        return withBytes(spec, read(home.resolve(spec.bodyFile()).normalize()));
      }
      if (spec.bodyBase64() != null) {
        return withBytes(spec, decode(spec.bodyBase64()));
      }
    } catch (IllegalArgumentException e) {
      document.reject(section + "." + given.get(0), String.valueOf(e.getMessage()));
      return spec;
    }
    if (spec.bodyId() != null) {
      document.reject(
          section + ".body-id", "body-id needs body-file or body-base64. In body, write ${id}.");
    }
    return spec;
  }

  private MessageSpec withBytes(MessageSpec spec, byte[] content) {
    String bytes = new String(content, ISO_8859_1);
    boolean binary =
        CONTROL_BYTE.matcher(bytes).find() || !asBytes(new String(content, UTF_8)).equals(bytes);
    if (!binary && bytes.startsWith(BYTE_ORDER_MARK)) {
      bytes = bytes.substring(BYTE_ORDER_MARK.length());
    }
    IdForm form = binary && !states("id") ? IdForm.UUID : spec.id();
    String marks = PLACEHOLDER;
    if (spec.bodyId() != null) {
      String bodyId = asBytes(spec.bodyId());
      int length = form == IdForm.UUID ? 36 : 9;
      if (bodyId.isEmpty() || !bytes.contains(bodyId)) {
        document.reject(
            section + ".body-id", "the body does not hold " + Names.quote(spec.bodyId()) + ".");
        return spec;
      }
      if (binary && form != IdForm.TEXT && bodyId.length() != length) {
        document.reject(
            section + ".body-id",
            "body-id must be as long as the ids, which have %d characters, or a binary body would break."
                .formatted(length));
      }
      marks += "|" + Pattern.quote(bodyId);
    }
    Template body = template(bytes, Pattern.compile(marks));
    if (binary && form == IdForm.TEXT && body.uses("id")) {
      document.reject(
          section + ".id",
          "text ids differ in length, which would break a binary body. Use uuid or integer.");
    }
    return spec.with(
        form,
        body,
        binary && spec.contentType() == null ? "application/octet-stream" : spec.contentType());
  }

  /** Nothing is an escape here: the length byte before a UUID is a dollar sign. */
  private static Template template(String bytes, Pattern marks) {
    var template = new Template.Builder();
    int at = 0;
    for (Matcher mark = marks.matcher(bytes); mark.find(); at = mark.end()) {
      template.literal(bytes.substring(at, mark.start()));
      template.slot(mark.group(1) == null ? "id" : mark.group(1));
    }
    template.literal(bytes.substring(at));
    return template.build();
  }

  private static byte[] read(Path file) {
    try {
      if (!Files.isRegularFile(file)) {
        throw new IllegalArgumentException(file + ": no such file.");
      }
      if (Files.size(file) > MAX_BYTES) {
        throw new IllegalArgumentException(
            file + ": the file is over the limit of " + new Size(MAX_BYTES) + ".");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new IllegalArgumentException(file + ": cannot read the file: " + e, e);
    }
  }

  private static byte[] decode(String base64) {
    try {
      return Base64.getDecoder()
          .decode(base64.replaceAll("\\s", "").replace('-', '+').replace('_', '/'));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("body-base64 is not Base64: " + e.getMessage() + ".", e);
    }
  }

  private static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private boolean states(String key) {
    return document.keysAt(List.of(section.split("\\."))).stream()
        .anyMatch(each -> Names.same(each, key));
  }
}
