package dev.harrier.harness.stack.toxiproxy;

import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.stack.Toxics;
import dev.harrier.harness.stack.server.JsonApi;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A proxy whose toxics are added and changed but never removed, since removal can hang Toxiproxy.
 */
final class ManagedProxy implements ToxicProxy {
  private static final long UNLIMITED = 1_000_000_000;
  private static final List<String> STREAMS = List.of("upstream", "downstream");

  private final JsonApi api;
  private final String name;
  private final InetSocketAddress address;
  private final Runnable onClose;
  private final Map<String, Map<String, Long>> toxics = new HashMap<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  ManagedProxy(JsonApi api, String name, InetSocketAddress address, Runnable onClose) {
    this.api = api;
    this.name = name;
    this.address = address;
    this.onClose = onClose;
  }

  @Override
  public InetSocketAddress address() {
    return address;
  }

  @Override
  public synchronized void freeze(Direction direction) {
    List<String> streams =
        switch (direction) {
          case UP -> List.of("upstream");
          case DOWN -> List.of("downstream");
          case BOTH -> STREAMS;
        };
    streams.forEach(stream -> set("bandwidth", stream, Map.of("rate", 0L), true));
  }

  @Override
  public synchronized void shape(Toxics shape) {
    long latency = shape.latency().toMillis();
    long jitter = shape.jitter().toMillis();
    long rate = shape.kilobytesPerSecond();
    long slice = shape.sliceBytes();
    for (String stream : STREAMS) {
      if (Map.of("rate", 0L).equals(toxics.get("bandwidth-" + stream))) {
        continue;
      }
      set("latency", stream, Map.of("latency", latency, "jitter", jitter), latency + jitter > 0);
      set("bandwidth", stream, Map.of("rate", rate > 0 ? rate : UNLIMITED), rate > 0);
      set(
          "slicer",
          stream,
          Map.of(
              "average_size", slice > 0 ? slice : UNLIMITED,
              "size_variation", slice / 4,
              "delay", slice > 0 ? 10L : 0L),
          slice > 0);
    }
  }

  private void set(String type, String stream, Map<String, Long> attributes, boolean needed) {
    String toxic = type + "-" + stream;
    Map<String, Long> present = toxics.get(toxic);
    if (present == null ? !needed : present.equals(attributes)) {
      return;
    }
    if (present == null) {
      api.post(
          Map.of("name", toxic, "type", type, "stream", stream, "attributes", attributes),
          "proxies/{}/toxics",
          name);
    } else {
      api.post(Map.of("attributes", attributes), "proxies/{}/toxics/{}", name, toxic);
    }
    toxics.put(toxic, attributes);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      Resources.release(
          () -> {
            api.delete("proxies/{}", name);
            onClose.run();
          });
    }
  }
}
