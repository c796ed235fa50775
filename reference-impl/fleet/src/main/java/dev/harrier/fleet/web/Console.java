package dev.harrier.fleet.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.fleet.control.Action;
import dev.harrier.fleet.control.Arguments;
import dev.harrier.fleet.control.Attribution;
import dev.harrier.fleet.control.AuditLog;
import dev.harrier.fleet.control.Canary;
import dev.harrier.fleet.control.CommandResult;
import dev.harrier.fleet.control.Commander;
import dev.harrier.fleet.control.Fleet;
import dev.harrier.fleet.control.FleetStatus;
import dev.harrier.fleet.control.Selector;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The console's page and the calls that it makes, and the metrics. */
public final class Console {
  private static final int AUDIT_LINES = 30;
  private static final Duration SHIFT_WITHIN = Duration.ofSeconds(35);
  private static final Duration MEASURE_FOR = Duration.ofSeconds(2);

  private Console() {}

  /** Starts serving. {@code expected} is how many consumers each group should have. */
  public static ApiServer start(
      Fleet fleet, InetSocketAddress address, String token, Map<String, Integer> expected)
      throws IOException {

    return new ApiServer(
        address,
        token,
        List.of(
            file("/", "console.html", "text/html"),
            file("/console.css", "console.css", "text/css"),
            file("/console.js", "console.js", "text/javascript"),
            file("/render.js", "render.js", "text/javascript"),
            file("/api.js", "api.js", "text/javascript"),
            file("/commands.js", "commands.js", "text/javascript"),
            file("/dom.js", "dom.js", "text/javascript"),
            file("/trail.js", "trail.js", "text/javascript"),
            new Route("GET", "/metrics", false, body -> Metrics.of(fleet, expected)),
            new Route("GET", "/api/state", false, body -> state(fleet, expected)),
            new Route("POST", "/api/audit", false, body -> audit(fleet, body)),
            new Route("POST", "/api/command", false, body -> command(fleet, body))));
  }

  private static Route file(String path, String name, String type) throws IOException {
    try (InputStream in = requireNonNull(Console.class.getResourceAsStream(name), name)) {
      Reply reply = new Reply(200, type, new String(in.readAllBytes(), UTF_8));
      return new Route("GET", path, true, body -> reply);
    }
  }

  private static Reply state(Fleet fleet, Map<String, Integer> expected) {
    return Reply.json(200, Map.of("status", FleetStatus.of(fleet, expected)));
  }

  private static Reply audit(Fleet fleet, JsonNode body) {
    AuditLog.Filter filter =
        new AuditLog.Filter(
            requireNonNullElse(text(body, "filter"), ""), body.path("commandsOnly").booleanValue());
    String cursor = requireNonNullElse(text(body, "cursor"), AuditLog.NEWEST);
    return Reply.json(200, fleet.auditLog().page(filter, cursor, AUDIT_LINES));
  }

  private static Reply command(Fleet fleet, JsonNode body) throws InterruptedException {
    Attribution by =
        new Attribution(body.path("operator").asText(""), body.path("reason").asText(""));
    boolean force = body.path("force").booleanValue();
    String action = body.path("action").asText("");
    String group = text(body, "group");
    Canary canary = new Canary(new Commander(fleet, by, force, SHIFT_WITHIN), MEASURE_FOR);
    if (action.equals("canary") || action.equals("rollback")) {
      Canary.Result result =
          action.equals("rollback")
              ? canary.rollBack(group)
              : canary.give(
                  group,
                  body.path("version").asText(""),
                  Canary.parseShare(body.path("share").asText("")));
      return done(result.complete(), String.join(" ", result.lines()));
    }
    Action known =
        Stream.of(Action.values())
            .filter(each -> each.text().equals(action))
            .findAny()
            .orElseThrow(
                () -> new IllegalArgumentException("There is no action \"" + action + "\"."));
    List<String> names = Stream.ofNullable(text(body, "instance")).toList();
    // The page shows a long drain's progress, so the answer need not wait for it.
    CommandResult outcome =
        new Commander(fleet, by, force, Duration.ofSeconds(2))
            .send(known, new Selector(group, text(body, "version"), names, null), Duration.ZERO);
    return done(outcome.complete(), outcome.describe());
  }

  private static Reply done(boolean complete, String message) {
    return Reply.json(200, Map.of("complete", complete, "message", message));
  }

  /** A value of another type must not read as absent: that would widen the command. */
  private static @Nullable String text(JsonNode body, String key) {
    Arguments.require(!body.hasNonNull(key) || body.get(key).isTextual(), key + " must be text.");
    return body.path(key).textValue();
  }
}
