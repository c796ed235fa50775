package dev.harrier.consumer.internal.presence;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Load;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Presence records and audit events as flat fields. A stored format: only add to it. */
public final class Fields {
  private final Map<String, String> fields;

  private Fields(Map<String, String> fields) {
    this.fields = fields;
  }

  static Map<String, String> of(Presence presence) {
    Map<String, String> fields = common(presence.heartbeat(), presence.identity(), presence.load());
    fields.put("state", name(presence.state()));
    fields.put("held", Integer.toString(presence.held()));
    fields.put("applied", Long.toString(presence.applied()));
    fields.put("stalledMillis", Long.toString(presence.stalled().toMillis()));
    fields.put("run", presence.run());
    fields.put("goal", name(presence.goal()));
    fields.put("order", Long.toString(presence.order()));
    return fields;
  }

  static Map<String, String> of(AuditEvent event) {
    Map<String, String> fields = common(event.time(), event.identity(), event.load());
    fields.put("from", name(event.from()));
    fields.put("to", name(event.to()));
    fields.put("reason", event.reason());
    fields.put("operator", event.operator());
    return fields;
  }

  static Map<String, String> of(Heartbeat heartbeat) {
    Map<String, String> fields = of(heartbeat.presence());
    fields.put("problem", heartbeat.problem());
    return fields;
  }

  static Heartbeat heartbeat(Map<String, String> stored, boolean wedged) {
    return new Heartbeat(presence(stored), wedged, stored.getOrDefault("problem", ""));
  }

  static Presence presence(Map<String, String> stored) {
    Fields f = new Fields(stored);
    return new Presence(
        f.identity(),
        f.state("state"),
        f.time(),
        f.load(),
        (int) f.number("held"),
        f.number("applied"),
        Duration.ofMillis(f.number("stalledMillis")),
        stored.getOrDefault("run", f.text("instance")),
        f.state(stored.containsKey("goal") ? "goal" : "state"),
        stored.containsKey("order") ? f.number("order") : 0);
  }

  /** Reads one entry of the audit stream. */
  public static AuditEvent event(Map<String, String> stored) {
    Fields f = new Fields(stored);
    return new AuditEvent(
        f.time(),
        f.identity(),
        f.state("from"),
        f.state("to"),
        f.text("reason"),
        f.text("operator"),
        f.load());
  }

  private static Map<String, String> common(Instant time, Identity identity, Load load) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put("format", "1");
    fields.put("timeMillis", Long.toString(time.toEpochMilli()));
    fields.put("instance", identity.instance());
    fields.put("group", identity.group());
    fields.put("queue", identity.queue());
    fields.put("address", identity.address());
    fields.put("pid", Long.toString(identity.pid()));
    fields.put("version", identity.version());
    fields.put("queueDepth", Long.toString(load.queueDepth()));
    fields.put("meanHandlingMicros", Long.toString(load.meanHandling().toNanos() / 1000));
    fields.put("cpu", Double.toString(load.cpu()));
    return fields;
  }

  private static String name(State state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  private Identity identity() {
    return new Identity(
        text("instance"),
        text("group"),
        text("queue"),
        text("address"),
        number("pid"),
        text("version"));
  }

  private Load load() {
    return new Load(
        number("queueDepth"),
        Duration.ofNanos(number("meanHandlingMicros") * 1000),
        Double.parseDouble(text("cpu")));
  }

  private Instant time() {
    return Instant.ofEpochMilli(number("timeMillis"));
  }

  private State state(String key) {
    return State.valueOf(text(key).toUpperCase(Locale.ROOT));
  }

  private long number(String key) {
    return Long.parseLong(text(key));
  }

  private String text(String key) {
    return requireNonNull(fields.get(key), () -> "a stored record lacks " + key);
  }
}
