package dev.harrier.fleet;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.ParkedMessages;
import dev.harrier.consumer.ParkedMessages.Parked;
import dev.harrier.consumer.SettingsSource;
import dev.harrier.fleet.control.Arguments;
import dev.harrier.fleet.control.AuditEntry;
import dev.harrier.fleet.control.Fleet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "parked",
    description = "Lists or replays the messages that consumers gave up on.",
    subcommands = {ParkedCommand.Listing.class, ParkedCommand.Replay.class})
final class ParkedCommand {
  /** Which queue, on which broker. */
  static final class Where {
    @Parameters(paramLabel = "QUEUE", description = "The work queue, not its parking queue.")
    String queue = "";

    @Option(
        names = "--amqp",
        paramLabel = "URIS",
        description = "The broker (HARRIER_AMQP_URIS, with the library's other settings).")
    @Nullable String uris;

    Broker open() {
      // A source outranks the builder's own values, and an option must outrank the environment.
      Map<String, String> given = uris == null ? Map.of() : Map.of("amqp.uris", uris);
      return Broker.builder().settings(() -> given, SettingsSource.environment()).build();
    }
  }

  @Command(name = "list", description = "Shows parked messages, and leaves them there.")
  static final class Listing extends FleetCommand {
    record Row(String id, int failures, String cause, String parkedAt, String body) {}

    @Mixin Where where = new Where();

    @Option(names = "--limit", paramLabel = "N", description = "How many (50).")
    int limit = 50;

    @Option(names = "--json", description = "For scripts, with each body as text.")
    boolean json;

    @Override
    public Integer call() {
      try (Broker broker = where.open()) {
        ParkedMessages parked = broker.parked(where.queue);
        List<Row> rows = parked.list(limit).stream().map(Listing::row).toList();
        if (json) {
          printJson(rows);
        } else {
          TextTable table = new TextTable("ID", "PARKED", "FAILURES", "CAUSE");
          rows.forEach(row -> table.add(row.id(), row.parkedAt(), row.failures(), row.cause()));
          out().println(table + "\n" + rows.size() + " of " + parked.count() + " shown.");
        }
      }
      return FleetMain.DONE;
    }

    private static Row row(Parked parked) {
      return new Row(
          parked.message().id(),
          parked.failures(),
          parked.cause(),
          parked.parkedAt().toString(),
          parked.message().text());
    }
  }

  @Command(name = "replay", description = "Moves parked messages back to their queue.")
  static final class Replay extends AuditedCommand {
    @Mixin Where where = new Where();

    @Option(names = "--id", paramLabel = "ID", description = "Only this message. May be repeated.")
    List<String> ids = new ArrayList<>();

    @Option(
        names = "--cause",
        paramLabel = "TEXT",
        description = "Only those whose cause has this text.")
    String cause = "";

    @Option(names = "--all", description = "Every one.")
    boolean all;

    @Override
    public Integer call() {
      boolean filtered = !ids.isEmpty() || !cause.isEmpty();
      Arguments.require(all != filtered, "Choose messages with --id or --cause, or give --all.");
      AuditEntry entry = AuditEntry.of("queue " + where.queue, "parked replay", attribution());
      try (Broker broker = where.open()) {
        if (tool().redisUrl().isPresent()) {
          try (Fleet fleet = connect()) {
            fleet.auditLog().add(entry);
          }
        } else {
          say("No Redis is named, so this is not audited.");
        }
        int moved =
            broker
                .parked(where.queue)
                .replay(
                    each ->
                        (ids.isEmpty() || ids.contains(each.message().id()))
                            && each.cause().contains(cause));
        say("Replayed " + moved + ".");
        return moved == 0 && filtered ? FleetMain.NOT_DONE : FleetMain.DONE;
      }
    }
  }
}
