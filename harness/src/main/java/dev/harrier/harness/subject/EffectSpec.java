package dev.harrier.harness.subject;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.input.Tagged;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the subject's effects can be seen from outside it. */
@Tagged("source")
@Named("effect source")
public sealed interface EffectSpec {

  /** One line for each effect, appended to {@code ${effects.file}} by all instances. */
  record File(@Inline IdPick id) implements EffectSpec {}

  /**
   * The lines of the instances' output that match a pattern.
   *
   * @param flushed whether each line leaves the process before it goes on
   */
  record Log(@Inline IdPick id, @Default("false") boolean flushed) implements EffectSpec {
    public Log {
      if (id.pattern() == null) {
        throw new IllegalArgumentException(
            "a log needs a pattern, as in pattern: 'shipped (\\S+)'.");
      }
      if (id.pointer() != null) {
        throw new IllegalArgumentException(
            "pointer does not apply to a log, where the pattern picks both line and id.");
      }
    }
  }

  /**
   * One Redis key, named under the kind of structure that it holds.
   *
   * @param counters a hash from each id to the number of its effects
   * @param field the field of a stream's entries that holds the id; by default {@code id}
   */
  record Redis(
      @Nullable String list,
      @Nullable String stream,
      @Nullable String counters,
      @Nullable String set,
      @Nullable String field,
      @Inline IdPick id)
      implements EffectSpec {
    public Redis {
      if (Stream.of(list, stream, counters, set).filter(Objects::nonNull).count() != 1) {
        throw new IllegalArgumentException(
            "name one Redis key, under list, stream, counters or set, as in list: effects.");
      }
      if (field != null && stream == null) {
        throw new IllegalArgumentException("field applies only to a stream.");
      }
    }

    public String key() {
      return Stream.of(list, stream, counters, set)
          .filter(Objects::nonNull)
          .findFirst()
          .orElseThrow();
    }
  }

  /**
   * A query with one row for each effect, and the id in its first column.
   *
   * @param count the column that says how many effects a row stands for
   * @param showsDuplicates the user's word, in place of what the query's plan proves
   */
  record Sql(
      String query, @Nullable String count, @Nullable Boolean showsDuplicates, @Inline IdPick id)
      implements EffectSpec {}

  /**
   * One message in a queue for each effect. The id is its {@code message_id}, unless a header or a
   * part of the body is named.
   *
   * @param exchange an exchange to which the harness binds the queue, with {@code routingKey}
   */
  record Queue(
      String queue,
      @Nullable String exchange,
      @Nullable String routingKey,
      @Nullable String header,
      @Inline IdPick id)
      implements EffectSpec {
    public Queue {
      if ((exchange == null) != (routingKey == null)) {
        throw new IllegalArgumentException("give both exchange and routing-key, or neither.");
      }
    }
  }

  /**
   * One call to {@code ${effects.url}} for each effect.
   *
   * @param path a pattern for the paths that count, whose group, if any, is the id
   * @param header a header that holds the id
   * @param idempotencyKey a header; calls that share its value count once
   * @param reply the JSON body of every answer
   */
  record Http(
      @Nullable Regex path,
      @Nullable String header,
      @Nullable String idempotencyKey,
      @Default("'{}'") String reply,
      @Inline IdPick id)
      implements EffectSpec {}
}
