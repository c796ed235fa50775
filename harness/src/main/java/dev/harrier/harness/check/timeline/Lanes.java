package dev.harrier.harness.check.timeline;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.Subscriptions;
import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Lane.Span;
import dev.harrier.reports.summary.Lane.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What each instance was doing over time, as seen from outside it. */
public final class Lanes {
  private final class Track {
    private final String instance;
    private final List<Span> spans = new ArrayList<>();
    private State state = State.DEAD;
    private long sinceMillis;
    private boolean alive;
    private boolean draining;
    private boolean paused;
    private boolean everConnected;

    private Track(String instance) {
      this.instance = instance;
    }

    private State now() {
      if (!alive) {
        return State.DEAD;
      }
      if (paused || draining) {
        return paused ? State.PAUSED : State.DRAINING;
      }
      if (!subscriptions.isConnected(instance)) {
        return everConnected ? State.CUT_OFF : State.STARTING;
      }
      return subscriptions.isSubscribed(instance) ? State.SUBSCRIBED : State.CONNECTED;
    }

    private void endSpan(long millis) {
      if (millis > sinceMillis && !(spans.isEmpty() && state == State.DEAD)) {
        spans.add(new Span(state, sinceMillis, millis));
      }
      sinceMillis = millis;
    }
  }

  private final Map<String, Track> tracks = new LinkedHashMap<>();
  private final Subscriptions subscriptions;

  private Lanes(Events events) {
    subscriptions = new Subscriptions(events);
  }

  public static List<Lane> of(Events events) {
    Lanes lanes = new Lanes(events);
    LongUnaryOperator toMillis = events.toMillis();
    long end = events.endMicros();
    for (Events.At<Event> each : events.all()) {
      Track track = each.micros() < end ? lanes.apply(each.event()) : null;
      if (track != null && track.now() != track.state) {
        track.endSpan(toMillis.applyAsLong(each.micros()));
        track.state = track.now();
      }
    }
    lanes.tracks.values().forEach(track -> track.endSpan(toMillis.applyAsLong(end)));
    return lanes.tracks.entrySet().stream()
        .map(each -> new Lane(each.getKey(), each.getValue().spans))
        .toList();
  }

  private @Nullable Track apply(Event event) {
    String instance = subscriptions.apply(event);
    Track track = instance == null ? null : track(instance);
    if (event instanceof Event.Started each) {
      track = track(each.instance());
      track.alive = true;
      track.draining = false;
      track.paused = false;
      track.everConnected = false;
    } else if (event instanceof Event.Exited each) {
      track = track(each.instance());
      track.alive = false;
    } else if (event instanceof Event.Draining each) {
      track = track(each.instance());
      track.draining = true;
    } else if (event instanceof Event.Paused each) {
      track = track(each.instance());
      track.paused = each.paused();
    } else if (event instanceof Event.Connected each) {
      track = track(each.instance());
      track.everConnected = true;
    }
    return track;
  }

  private Track track(String instance) {
    return tracks.computeIfAbsent(instance, Track::new);
  }
}
