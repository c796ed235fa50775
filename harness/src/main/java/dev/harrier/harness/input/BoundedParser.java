package dev.harrier.harness.input;

import java.util.function.BiFunction;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Stops at a limit while the text is still being read: by the time that there is a tree to measure,
 * a file of 1 MiB may have taken hundreds of megabytes.
 */
final class BoundedParser extends ParserImpl {
  static final int MAX_DEPTH = 40;
  static final int MAX_ALIASES = 200;
  static final int MAX_VALUES = 50_000;

  private final BiFunction<Mark, String, RuntimeException> refusal;
  private int depth;
  private int aliases;
  private int values;

  BoundedParser(String text, BiFunction<Mark, String, RuntimeException> refusal) {
    super(new StreamReader(text), new LoaderOptions());
    this.refusal = refusal;
  }

  @Override
  public Event getEvent() {
    Event event = super.getEvent();
    if (event instanceof CollectionEndEvent) {
      depth--;
    } else if (event instanceof CollectionStartEvent) {
      check(event, ++depth, MAX_DEPTH, "levels");
    } else if (event instanceof AliasEvent) {
      check(event, ++aliases, MAX_ALIASES, "aliases");
    }
    if (event instanceof NodeEvent) {
      check(event, ++values, MAX_VALUES, "values");
    }
    return event;
  }

  private void check(Event event, int count, int most, String what) {
    if (count > most) {
      throw refusal.apply(event.getStartMark(), "over the limit of " + most + " " + what + ".");
    }
  }
}
