package dev.harrier.consumer.internal.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.State;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  private static final List<UnaryOperator<Lifecycle>> EVENTS =
      List.of(
          l -> l.onAsked(State.ONLINE),
          l -> l.onAsked(State.DEGRADED),
          l -> l.onAsked(State.OFFLINE),
          l -> l.onAsked(State.STOPPED),
          l -> l.onSubscribed(State.ONLINE),
          l -> l.onSubscribed(State.DEGRADED),
          Lifecycle::onLost,
          Lifecycle::onDrained);

  @Property(seed = "1")
  void whateverHappensWorkEndsOnlyByADrainAndTheLastGoalIsReached(
      @ForAll boolean offline, @ForAll @Size(max = 15) List<@IntRange(max = 7) Integer> events) {
    Lifecycle now = Lifecycle.initial(offline);
    State goal = now.goal();
    for (int event : events) {
      Lifecycle next = EVENTS.get(event).apply(now);
      if (event < 4 && goal != State.STOPPED) {
        goal = List.of(State.ONLINE, State.DEGRADED, State.OFFLINE, State.STOPPED).get(event);
      }
      assertThat(next.state() == now.state() || successors(now.state()).contains(next.state()))
          .as("%s to %s", now, next)
          .isTrue();
      assertThat(now.state() != State.DRAINING || event == 7 || next.state() == State.DRAINING)
          .isTrue();
      now = next;
    }

    Lifecycle end = now.onDrained();
    assertThat((goal.isSubscribed() ? end.onSubscribed(goal) : end))
        .isEqualTo(new Lifecycle(goal, goal));
  }

  @Test
  void onlyASubscriptionCanBeLost() {
    assertThat(new Lifecycle(State.DEGRADED, State.DEGRADED).onLost())
        .isEqualTo(new Lifecycle(State.RECOVERING, State.DEGRADED));
    assertThat(Lifecycle.initial(false).onLost().state()).isEqualTo(State.STARTING);
  }

  private static Set<State> successors(State state) {
    return switch (state) {
      case STARTING, RECOVERING -> Set.of(State.ONLINE, State.DEGRADED, State.DRAINING);
      case ONLINE, DEGRADED ->
          Set.of(State.ONLINE, State.DEGRADED, State.RECOVERING, State.DRAINING);
      case DRAINING -> Set.of(State.STARTING, State.OFFLINE, State.STOPPED);
      case OFFLINE -> Set.of(State.STARTING, State.STOPPED);
      case STOPPED -> Set.of();
    };
  }
}
