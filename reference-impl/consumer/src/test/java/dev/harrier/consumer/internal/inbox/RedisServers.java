package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.harness.process.Child;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.install.DebianPackages;
import dev.harrier.harness.stack.install.Folders;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.Installer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol.Command;

/** One test's own Redis processes, on loopback: replicas, Sentinels and clusters. */
final class RedisServers implements AutoCloseable {
  static final String PASSWORD = "data-secret";
  static final String SENTINEL_PASSWORD = "sentinel-secret";

  private final Resources resources = new Resources();
  private final Installation program =
      new Installer(Settings.fromSystem())
          .get(
              new dev.harrier.harness.stack.store.redis.RedisStore().program(),
              new DebianPackages(resources),
              line -> {});

  /** A process, and a view of it that bypasses the library's discovery. */
  record Node(int port, int busPort, String password, Child process) {
    String address() {
      return "127.0.0.1:" + port;
    }

    <T> T ask(Function<Jedis, T> work) {
      try (Redis direct = new Redis("redis://" + password + "@" + address())) {
        return direct.call(work);
      }
    }

    void cluster(String... words) {
      ask(jedis -> jedis.sendCommand(Command.CLUSTER, words));
    }

    List<String> list(String key) {
      return ask(jedis -> jedis.lrange(key, 0, -1));
    }
  }

  static void until(Callable<Boolean> condition) {
    Awaitility.await()
        .dontCatchUncaughtExceptions()
        .ignoreExceptions()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(40))
        .until(condition);
  }

  Redis client(String url) {
    return resources.add(new Redis(url));
  }

  /** An address that nothing listens on. */
  String vacantAddress() {
    return "127.0.0.1:" + resources.port().number();
  }

  Node primary() {
    return data("", 0);
  }

  /** Returns once the primary counts this many replicas that confirm writes. */
  Node replicaOf(Node primary, int replicas) {
    Node replica = data("replicaof 127.0.0.1 " + primary.port(), 0);
    awaitReplicas(primary, replicas);
    return replica;
  }

  static void awaitReplicas(Node primary, int replicas) {
    until(
        () ->
            primary.ask(
                jedis -> {
                  jedis.publish("any", "write");
                  return jedis.waitReplicas(replicas, 100) == replicas;
                }));
  }

  /** One Sentinel, which watches the primary under the name {@code main}. */
  Node sentinel(Node primary, int replicas) {
    String conf =
        """
        sentinel monitor main 127.0.0.1 %d 1
        sentinel auth-pass main %s
        sentinel down-after-milliseconds main 2000
        """
            .formatted(primary.port(), PASSWORD);
    Node sentinel = start(conf, SENTINEL_PASSWORD, 0, "--sentinel");
    until(
        () ->
            sentinel.ask(jedis -> jedis.sentinelReplicas("main")).stream()
                    .filter(replica -> replica.get("master-link-status").equals("ok"))
                    .count()
                == replicas);
    return sentinel;
  }

  Node clusterNode() {
    int bus = resources.port().number();
    return data("cluster-enabled yes\ncluster-port " + bus, bus);
  }

  /** Two primaries: the first has the slots below 8192. */
  List<Node> cluster() {
    List<Node> nodes = List.of(clusterNode(), clusterNode());
    for (int i = 0; i < 2; i++) {
      int[] slots = IntStream.range(i * 8192, (i + 1) * 8192).toArray();
      nodes.get(i).ask(jedis -> jedis.clusterAddSlots(slots));
      // With equal epochs, the nodes could not tell that a replica's later claim is the newer one.
      nodes.get(i).cluster("SET-CONFIG-EPOCH", "" + (i + 1));
    }
    meet(nodes.get(0), nodes.get(1));
    nodes.forEach(node -> until(() -> node.ask(Jedis::clusterInfo).contains("cluster_state:ok")));
    return nodes;
  }

  static void meet(Node one, Node other) {
    one.cluster("MEET", "127.0.0.1", "" + other.port(), "" + other.busPort());
  }

  private Node data(String conf, int busPort) {
    String shared = "save \"\"\nrepl-diskless-sync-delay 0\nmasterauth " + PASSWORD + "\n";
    return start(shared + conf, PASSWORD, busPort);
  }

  private Node start(String conf, String password, int busPort, String... options) {
    Path folder = resources.folder("redis");
    int port = resources.port().number();
    String text = "bind 127.0.0.1\nport %d\nrequirepass %s\n%s\n".formatted(port, password, conf);
    List<String> command = new ArrayList<>(List.of(program.program().toString()));
    command.add(Folders.write(folder.resolve("redis.conf"), text).toString());
    command.addAll(List.of(options));
    try {
      Child process =
          Child.command(command, folder.resolve("redis.log"))
              .folder(folder)
              .environment(program.environment())
              .start();
      Node node = new Node(port, busPort, password, resources.add(process));
      until(() -> node.ask(Jedis::ping).equals("PONG"));
      return node;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    resources.close();
  }
}
