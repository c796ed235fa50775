package dev.harrier.scenarios.flawed;

import dev.harrier.consumer.Roster;
import dev.harrier.fleet.FleetMain;
import java.net.URI;
import java.util.Set;
import java.util.TreeSet;
import redis.clients.jedis.Jedis;

/**
 * A release tool that keeps no record of what had the work, and so rolls back by putting every
 * version but the canary online. It passes its other commands to the fleet tool.
 */
public final class ForgetfulRollback {
  private ForgetfulRollback() {}

  public static void main(String[] arguments) {
    System.exit(arguments[0].equals("rollback") ? rollBack() : FleetMain.run(arguments));
  }

  private static int rollBack() {
    String url = Env.get("REDIS_URL");
    try (Jedis redis = new Jedis(URI.create(url));
        Roster roster = Roster.open(url)) {
      String canary = redis.hget("harrier:canary:v1:" + Env.queue(), "version");
      Set<String> others = new TreeSet<>();
      roster.instances().forEach(each -> others.add(each.identity().version()));
      others.remove(canary);
      int code = 0;
      for (String version : others) {
        code = Math.max(code, send("online", version));
      }
      return Math.max(code, send("offline", canary));
    }
  }

  private static int send(String command, String version) {
    return FleetMain.run(command, "--version", version, "--reason", "rollback");
  }
}
