package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.subject.SharedStack;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

@ExtendWith(SharedStack.class)
class RedisKeyEffectsIT {
  private static EffectSource open(Sandbox sandbox, String spec) {
    return new RedisKeyEffects(
        Effects.spec(RedisKeyEffects.Spec.class, spec), sandbox.space(RedisSpace.class), List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      list     | "RPUSH", "k", id          | 2
      stream   | "XADD", "k", "*", "id", id | 2
      counters | "HINCRBY", "k", id, 1     | 2
      set      | "SADD", "k", id           | 1
      """)
  void readsEveryPageAndShowsARepeatWhereItCan(
      String structure, String add, int shown, Sandbox sandbox) throws Exception {
    String script = "for id = ARGV[1], ARGV[2] do redis.call(" + add + ") end";
    try (EffectSource source = open(sandbox, structure + ": k");
        Jedis redis = sandbox.space(RedisSpace.class).connect()) {
      assertThat(idsIn(source)).isEmpty();
      redis.eval(script, 0, "1", "4500");
      long quiet = source.progress();
      redis.set("other", "write");
      assertThat(source.progress()).isEqualTo(quiet);

      redis.eval(script, 0, "7", "7");

      assertThat(source.progress() != quiet).isEqualTo(shown == 2);
      assertThat(idsIn(source)).hasSize(4_499 + shown).filteredOn("7"::equals).hasSize(shown);
      assertThat(source.showsDuplicates()).isEqualTo(shown == 2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      list     | redis.call("SET", "k", 1)                                               | WRONGTYPE
      counters | redis.call("HSET", "k", "a", "done")                                    | is not a count
      stream   | redis.call("XADD", "k", "*", "other", 1)                                | has no id
      stream   | for i = 1, 2 do redis.call("XADD", "k", "MAXLEN", 1, "*", "id", i) end  | was trimmed
      """)
  void refusesWhatItCannotReadInFull(
      String structure, String script, String reason, Sandbox sandbox) {
    try (EffectSource source = open(sandbox, structure + ": k");
        Jedis redis = sandbox.space(RedisSpace.class).connect()) {
      redis.eval(script);

      assertThatThrownBy(() -> idsIn(source))
          .isInstanceOf(UnreadableEffects.class)
          .hasMessageContaining(reason);
    }
  }

  @Test
  void effectsInDatabaseZeroAreNotTakenForLost(Sandbox sandbox) {
    try (EffectSource source = open(sandbox, "{list: misplaced}");
        Jedis redis = sandbox.space(RedisSpace.class).connect()) {
      redis.select(0);
      redis.rpush("misplaced", "a");

      assertThatThrownBy(() -> idsIn(source)).hasMessageContaining("${redis.database}");
    }
  }
}
