package dev.harrier.harness.stack.server;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.store.Store;
import java.net.InetSocketAddress;
import java.util.Map;

/** Where programs run. Each method prepares one program, which the caller starts. */
public interface Platform {
  /** A program and the address of its main port. */
  record Program(Runner runner, Endpoint endpoint) {}

  /** A broker node and its three ports. */
  record Node(
      Runner runner, Endpoint amqp, InetSocketAddress management, InetSocketAddress probe) {}

  /**
   * Toxiproxy and its API.
   *
   * @param published maps the ports that proxies may use to their addresses; empty if any will do
   */
  record Proxy(Runner runner, InetSocketAddress api, Map<Integer, InetSocketAddress> published) {}

  /** The Erlang name that the node with this index will have. */
  String nodeName(int index);

  Node brokerNode(int index, BrokerConfig config);

  Program store(Store store, String password);

  Proxy toxiproxy();
}
