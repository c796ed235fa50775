package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.State;

/**
 * A consumer's state and the state that it was last asked for, with no I/O.
 *
 * @param goal online, degraded, offline or stopped
 */
record Lifecycle(State state, State goal) {
  static Lifecycle initial(boolean offline) {
    return offline
        ? new Lifecycle(State.OFFLINE, State.OFFLINE)
        : new Lifecycle(State.STARTING, State.ONLINE);
  }

  Lifecycle onAsked(State wanted) {
    if (goal == State.STOPPED) {
      return this;
    }
    if (state == State.OFFLINE) {
      return new Lifecycle(wanted.isSubscribed() ? State.STARTING : wanted, wanted);
    }
    // A drain that has begun is finished, whatever is asked meanwhile.
    return new Lifecycle(wanted.isSubscribed() ? state : State.DRAINING, wanted);
  }

  /** The subscription that was made for the goal {@code mode} is in place. */
  Lifecycle onSubscribed(State mode) {
    return switch (state) {
      case STARTING, RECOVERING, ONLINE, DEGRADED -> new Lifecycle(mode, goal);
      case DRAINING, OFFLINE, STOPPED -> this;
    };
  }

  /** A drain goes on: the broker requeues what was held, and reconnecting would only delay it. */
  Lifecycle onLost() {
    return state.isSubscribed() ? new Lifecycle(State.RECOVERING, goal) : this;
  }

  Lifecycle onDrained() {
    return state == State.DRAINING
        ? new Lifecycle(goal.isSubscribed() ? State.STARTING : goal, goal)
        : this;
  }
}
