package dev.harrier.harness.stack.toxiproxy;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.stack.Toxiproxy;
import dev.harrier.harness.stack.server.JsonApi;
import dev.harrier.harness.stack.server.Platform;
import dev.harrier.harness.stack.server.Servers;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running Toxiproxy. Its own Java client is not used because that sets no deadlines. */
public final class ToxiproxyServer implements Toxiproxy {
  private final JsonApi api;
  private final Map<Integer, InetSocketAddress> published;
  private final BlockingQueue<Integer> freePorts;
  private final AtomicLong opened = new AtomicLong();

  public ToxiproxyServer(Platform platform, Servers servers) {
    Platform.Proxy proxy = platform.toxiproxy();
    JsonApi client = JsonApi.toxiproxy(proxy.api());
    api = client;
    published = proxy.published();
    freePorts = new LinkedBlockingQueue<>(published.keySet());
    servers.start("Toxiproxy", proxy.runner(), () -> answers(client));
  }

  private static boolean answers(JsonApi api) {
    try {
      return api.get("proxies").isObject();
    } catch (StackException notYet) {
      return false;
    }
  }

  /** Some releases answer with JSON and others with plain text. */
  public String version() {
    Matcher number = Pattern.compile("\\d+(\\.\\d+)+").matcher(api.send("GET", null, "version"));
    return number.find() ? number.group() : "unknown";
  }

  @Override
  public ToxicProxy open(Endpoint target) {
    String name = "proxy-" + opened.incrementAndGet();
    if (published.isEmpty()) {
      create(name, "127.0.0.1:0", target);
      int port =
          URI.create("tcp://" + api.get("proxies/{}", name).path("listen").asText()).getPort();
      return new ManagedProxy(api, name, Port.loopback(port), () -> {});
    }
    Integer port = freePorts.poll();
    if (port == null) {
      throw new StackException(
          "all " + published.size() + " of Toxiproxy's published ports are in use");
    }
    create(name, "0.0.0.0:" + port, target);
    return new ManagedProxy(
        api, name, requireNonNull(published.get(port)), () -> freePorts.add(port));
  }

  private void create(String name, String listen, Endpoint target) {
    api.post(Map.of("name", name, "listen", listen, "upstream", target.upstream()), "proxies");
  }
}
