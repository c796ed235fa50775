package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import java.util.Locale;

/** What an operator can tell instances to do. */
public enum Action {
  ONLINE(State.ONLINE, true),
  OFFLINE(State.OFFLINE, true),
  DEGRADE(State.DEGRADED, true),
  DRAIN(State.OFFLINE, false),
  EXIT(State.STOPPED, false);

  final State goal;

  /** Whether it also binds instances that start later. A standing exit would be a crash loop. */
  final boolean standing;

  Action(State goal, boolean standing) {
    this.goal = goal;
    this.standing = standing;
  }

  /** Whether this action would change the instance, so that --count may pick it. */
  boolean suits(Instance instance) {
    return switch (this) {
      case ONLINE -> instance.goal() == State.OFFLINE;
      case DEGRADE -> instance.goal() == State.ONLINE;
      case OFFLINE, DRAIN, EXIT -> instance.goal().isSubscribed();
    };
  }

  public String text() {
    return name().toLowerCase(Locale.ROOT);
  }
}
