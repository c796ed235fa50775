package dev.harrier.harness.stack.store.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.bson.Document;

/** Sets up one MongoDB's replica set, and makes and drops its databases and users. */
final class MongoAdmin implements Store.Admin {
  private static final Duration POLL = Duration.ofSeconds(2);
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /**
   * The set's key logs in as its members do. Any other first user could be made only from the
   * server's own host, which a container is not.
   */
  private final MongoLogin admin;

  MongoAdmin(Endpoint server, String key) {
    admin = new MongoLogin(server, "local", "__system", key);
  }

  /** A new server takes no write until its set is initiated, so this also asks for that. */
  @Override
  public boolean answers() {
    try (MongoClient client = admin.connect(POLL)) {
      MongoDatabase system = client.getDatabase("admin");
      Document hello = system.runCommand(new Document("hello", 1));
      if (!hello.containsKey("setName")) {
        Document member = new Document("_id", 0).append("host", MongoStore.MEMBER);
        system.runCommand(
            new Document(
                "replSetInitiate",
                new Document("_id", MongoStore.REPLICA_SET).append("members", List.of(member))));
      }
      return hello.getBoolean("isWritablePrimary", false);
    } catch (MongoException notYet) {
      return false;
    }
  }

  @Override
  public String version() {
    return call(
        () -> true,
        client ->
            client
                .getDatabase("admin")
                .runCommand(new Document("buildInfo", 1))
                .getString("version"));
  }

  @Override
  public StoreSpace lend(String name, BooleanSupplier serverIsUp, Resources resources) {
    String password = Credentials.password();
    resources.add(() -> call(serverIsUp, client -> remove(client, name)));
    Document create =
        new Document("createUser", name)
            .append("pwd", password)
            .append("roles", List.of("dbOwner"));
    call(serverIsUp, client -> client.getDatabase(name).runCommand(create));
    return new MongoSpace(new MongoLogin(admin.server(), name, name, password), admin);
  }

  private static Document remove(MongoClient client, String name) {
    // A transaction that was left open would keep the database from being dropped.
    Document user = new Document("user", name).append("db", name);
    client.getDatabase("admin").runCommand(new Document("killAllSessions", List.of(user)));
    client.getDatabase(name).runCommand(new Document("dropAllUsersFromDatabase", 1));
    return client.getDatabase(name).runCommand(new Document("dropDatabase", 1));
  }

  private <T> T call(BooleanSupplier serverIsUp, Function<MongoClient, T> commands) {
    if (!serverIsUp.getAsBoolean()) {
      throw new StackException(MongoStore.TITLE + " is not running");
    }
    try (MongoClient client = admin.connect(PATIENCE)) {
      return commands.apply(client);
    } catch (MongoException e) {
      throw new StackException(MongoStore.TITLE + " failed: " + e.getMessage(), e);
    }
  }
}
