package dev.harrier.harness.wire;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Lane;
import dev.harrier.harness.stack.Shape;
import dev.harrier.harness.stack.Toxiproxy;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way from a listener to its server: through Toxiproxy lanes, or straight. */
final class Route implements AutoCloseable {
  private final Endpoint server;
  private final @Nullable Toxiproxy toxiproxy;
  private final List<Lane> frozen = new ArrayList<>();
  private @Nullable Lane lane;
  private @Nullable Lane spare;
  private @Nullable Lane retired;

  Route(Endpoint server, @Nullable Toxiproxy toxiproxy) {
    this.server = server;
    this.toxiproxy = toxiproxy;
    this.lane = toxiproxy == null ? null : toxiproxy.open(server);
  }

  /** Where a new connection goes. Never blocks for long: the relay's thread calls it. */
  synchronized InetSocketAddress address() {
    return lane == null ? server.address() : lane.address();
  }

  /** Opens the lane that {@link #switchLane} will need, which is too slow to do while aiming. */
  void prepareSpare() {
    if (toxiproxy != null) {
      Lane opened = toxiproxy.open(server);
      Lane unused;
      synchronized (this) {
        unused = spare;
        spare = opened;
      }
      if (unused != null) {
        unused.close();
      }
    }
  }

  /** Sends new connections down the spare lane. */
  synchronized void switchLane() {
    if (lane != null && spare != null) {
      frozen.add(lane);
      retired = lane;
      lane = spare;
      spare = null;
    }
  }

  /** Freezes the lane that was left, and tells whether there is one to carry the drop. */
  boolean freezeRetired(Lane.Direction direction) {
    Lane left;
    synchronized (this) {
      left = retired;
      retired = null;
    }
    if (left != null) {
      left.freeze(direction);
    }
    return left != null;
  }

  /** Shapes the lane that new connections take, and tells whether there is one. */
  boolean shape(Shape shape) {
    Lane present;
    synchronized (this) {
      present = lane;
    }
    if (present != null) {
      present.shape(shape);
    }
    return present != null;
  }

  void closeFrozen() {
    List<Lane> closing;
    synchronized (this) {
      closing = List.copyOf(frozen);
      frozen.clear();
    }
    closing.forEach(Lane::close);
  }

  @Override
  public void close() {
    synchronized (this) {
      Stream.of(lane, spare).filter(Objects::nonNull).forEach(frozen::add);
      lane = null;
      spare = null;
    }
    closeFrozen();
  }
}
