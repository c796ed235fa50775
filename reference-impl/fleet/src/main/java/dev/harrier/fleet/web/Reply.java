package dev.harrier.fleet.web;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;

/** An HTTP response. */
record Reply(int status, String type, String body) {
  static final ObjectMapper JSON = new ObjectMapper();

  static Reply json(int status, Object value) {
    return new Reply(status, "application/json", JSON.valueToTree(value).toString());
  }

  static Reply message(int status, String text) {
    return json(status, Map.of("message", text));
  }
}
