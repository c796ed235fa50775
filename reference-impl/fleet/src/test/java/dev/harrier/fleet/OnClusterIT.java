package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.RedisRoster;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.harness.process.Child;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.install.DebianPackages;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.Installer;
import dev.harrier.harness.stack.store.redis.RedisStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** One node has every slot here, and still refuses a script whose keys lie in two of them. */
class OnClusterIT {
  @AutoClose private final Resources resources = new Resources();

  @Test
  void presenceOrdersCanariesAndTheAuditTrailShareOneSlot() throws Exception {
    Rig rig = resources.add(new Rig("redis-cluster://" + startCluster()));
    QueueConsumer old = rig.start("old", "1");
    rig.start("new", "2");
    QueueConsumer leaving = rig.start("leaving", "1");
    leaving.close();
    eventually(
        () ->
            assertThat(new RedisRoster(rig.fleet.redis()).lastHeard())
                .map(heard -> heard.group() + "/" + heard.instance())
                .containsExactlyInAnyOrder("orders/old", "orders/new"));

    rig.ok("canary 2 100% --measure 0s --reason test");
    assertThat(old.state()).isEqualTo(State.OFFLINE);
    rig.ok("rollback --measure 0s --reason test");

    assertThat(old.state()).isEqualTo(State.ONLINE);
    assertThat(rig.ok("status")).contains("orders", "old", "new");
    assertThat(rig.ok("audit")).contains("canary", "rollback", "leaving");
    Set<String> keys = rig.fleet.redis().call(jedis -> jedis.keys("*"));
    assertThat(keys)
        .contains("harrier:{fleet}:orders:v1", "harrier:{fleet}:presence:orders:old")
        .allMatch(key -> key.startsWith("harrier:{fleet}:"));
  }

  private String startCluster() throws IOException {
    Installation redis =
        new Installer(Settings.fromSystem())
            .get(new RedisStore().program(), new DebianPackages(resources), line -> {});
    Path folder = resources.folder("redis");
    int port = resources.port().number();
    String options =
        "--bind 127.0.0.1 --port %d --cluster-enabled yes --cluster-port %d"
            .formatted(port, resources.port().number());
    List<String> command = new ArrayList<>(List.of(options.split(" ")));
    command.add(0, redis.program().toString());
    resources.add(
        Child.command(command, folder.resolve("redis.log"))
            .folder(folder)
            .environment(redis.environment())
            .start());
    Redis node = resources.add(new Redis("redis://127.0.0.1:" + port));
    Awaitility.await().ignoreExceptions().until(() -> node.call(Jedis::ping).equals("PONG"));
    node.call(jedis -> jedis.clusterAddSlots(IntStream.range(0, 16_384).toArray()));
    eventually(() -> assertThat(node.call(Jedis::clusterInfo)).contains("cluster_state:ok"));
    return "127.0.0.1:" + port;
  }
}
