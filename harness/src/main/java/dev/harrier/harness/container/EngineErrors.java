package dev.harrier.harness.container;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;

/** Words the engine's refusals. */
final class EngineErrors {
  private EngineErrors() {}

  /** The engine's own sentence, without the status and the JSON that its client puts around it. */
  static String reason(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String text = String.valueOf(root.getMessage()).replaceFirst("^Status \\d+: ", "").strip();
    try {
      return new ObjectMapper().readTree(text).path("message").asText(text);
    } catch (JsonProcessingException plainText) {
      return text;
    }
  }
}
