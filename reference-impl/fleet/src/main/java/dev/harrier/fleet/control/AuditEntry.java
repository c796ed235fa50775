package dev.harrier.fleet.control;

import dev.harrier.consumer.AuditEvent;
import java.util.Locale;
import java.util.Map;

/**
 * One line of the audit trail: a command, or a change in an instance.
 *
 * @param target whom it concerns
 * @param what such as {@code drain} or {@code online -> draining}
 */
public record AuditEntry(
    long timeMillis, String target, String what, String operator, String reason) {
  /** A command, which Redis will date. */
  public static AuditEntry of(String target, String what, Attribution by) {
    return new AuditEntry(0, target, what, by.operator(), by.reason());
  }

  static AuditEntry of(String target, String what, Attribution by, boolean forced) {
    return of(target, what + (forced ? " (forced)" : ""), by);
  }

  static AuditEntry of(AuditEvent event) {
    String what = event.from() == event.to() ? "incident" : event.from() + " -> " + event.to();
    return new AuditEntry(
        event.time().toEpochMilli(),
        event.identity().instance(),
        what.toLowerCase(Locale.ROOT),
        event.operator(),
        event.reason());
  }

  static AuditEntry read(long timeMillis, Map<String, String> fields) {
    return new AuditEntry(
        timeMillis,
        fields.getOrDefault("target", ""),
        fields.getOrDefault("what", ""),
        fields.getOrDefault("operator", ""),
        fields.getOrDefault("reason", ""));
  }

  /** A stored format: only add to it. */
  Map<String, String> fields() {
    return Map.of(
        "format", "1", "target", target, "what", what, "operator", operator, "reason", reason);
  }
}
