package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import dev.harrier.harness.stack.store.SqlStore;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.stack.store.mongodb.MongoStore;
import dev.harrier.harness.stack.store.mysql.MysqlDriver;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;

/** What every {@link Store} must do, on each kind of stack. A new one needs a case in write. */
interface StoreContract {
  Stack stack();

  /** Skips a store that this kind of stack cannot run. */
  private Sandbox open(String id) {
    assumeFalse(stack().info().kind() == StackKind.DOCKER && Stores.named(id).redirectsClients());
    return stack().openSandbox(id);
  }

  /** MongoDB is left to the slow tests, since not every machine can fetch it. */
  default Stream<String> stores() {
    return Stores.ALL.stream().map(Store::id).filter(id -> !id.equals(MongoStore.ID));
  }

  /** Writes as a subject would, by its placeholders, and tells how many writes the space holds. */
  private static long write(String id, Map<String, String> placeholders) throws SQLException {
    return switch (id) {
      case "redis" -> increment(placeholders.get("redis.url"));
      case "redis-sentinel" -> incrementOnPrimary(placeholders);
      case "postgres" -> insert(DriverManager.getConnection(placeholders.get("jdbc.url")));
      case "mysql" -> insert(MysqlDriver.connect(placeholders.get("mysql.jdbc.url")));
      case "mongodb" -> insertDocument(placeholders.get("mongodb.url"));
      default -> throw new AssertionError("the contract has no client for " + id);
    };
  }

  private static long write(String id, Sandbox sandbox) throws SQLException {
    StoreSpace space = sandbox.spaces().get(id);
    return write(id, space.placeholders(space.endpoint().address()));
  }

  private static long increment(String url) {
    try (Jedis redis = new Jedis(URI.create(url))) {
      return redis.incr("writes");
    }
  }

  private static long incrementOnPrimary(Map<String, String> placeholders) {
    Function<String, String> part = name -> placeholders.get("redis.sentinel." + name);
    try (Jedis sentinel = new Jedis(part.apply("host"), Integer.parseInt(part.apply("port")))) {
      String primary = String.join(":", sentinel.sentinelGetMasterAddrByName(part.apply("master")));
      return increment(
          "redis://:%s@%s/%s".formatted(part.apply("password"), primary, part.apply("database")));
    }
  }

  private static long insertDocument(String url) {
    try (MongoClient client = MongoClients.create(url + "&serverSelectionTimeoutMS=2000")) {
      MongoCollection<Document> writes =
          client.getDatabase(new ConnectionString(url).getDatabase()).getCollection("writes");
      writes.insertOne(new Document());
      return writes.countDocuments();
    }
  }

  private static long insert(Connection connection) throws SQLException {
    try (connection;
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE IF NOT EXISTS writes (n int)");
      statement.execute("INSERT INTO writes VALUES (1)");
      ResultSet count = statement.executeQuery("SELECT count(*) FROM writes");
      count.next();
      return count.getLong(1);
    }
  }

  @ParameterizedTest
  @MethodSource("stores")
  default void aSpaceGivesExactlyThePlaceholdersThatItsStoreNames(String id) {
    Store store = Stores.named(id);
    try (Sandbox sandbox = open(id)) {
      StoreSpace space = sandbox.spaces().get(id);
      Map<String, String> values = space.placeholders(new InetSocketAddress("127.0.0.1", 54321));

      assertThat(
              Stream.concat(
                  store.addressPlaceholders().stream(), store.otherPlaceholders().stream()))
          .containsExactlyInAnyOrderElementsOf(values.keySet());
      assertThat(store.addressPlaceholders())
          .isNotEmpty()
          .allSatisfy(name -> assertThat(values.get(name)).contains("54321"));
      assertThat(space instanceof SqlSpace).isEqualTo(store instanceof SqlStore);
    }
  }

  @ParameterizedTest
  @MethodSource("stores")
  default void eachSpaceIsPrivateAndStartsEmpty(String id) throws SQLException {
    try (Sandbox mine = open(id)) {
      assertThat(write(id, mine)).isEqualTo(1);
      for (int run = 0; run < 2; run++) {
        try (Sandbox theirs = open(id)) {
          assertThat(write(id, theirs)).isEqualTo(1);
        }
      }
      assertThat(write(id, mine)).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @MethodSource("stores")
  default void aStoreKeepsItsAddressAndDataAcrossAKillAndAStop(String id) throws SQLException {
    try (Sandbox sandbox = open(id)) {
      ServerControl server = stack().store(id);
      for (Runnable end : List.<Runnable>of(server::kill, server::stop)) {
        write(id, sandbox);
        end.run();
        assertThatThrownBy(() -> write(id, sandbox)).isInstanceOf(Exception.class);
        server.start();
      }

      StoreSpace space = sandbox.spaces().get(id);
      try (ToxicProxy proxy = stack().toxiproxy().orElseThrow().open(space.endpoint())) {
        assertThat(write(id, space.placeholders(proxy.address()))).isEqualTo(3);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("stores")
  default void aPausedStoreAnswersOnlyOnceResumed(String id) throws Exception {
    try (Sandbox sandbox = open(id)) {
      write(id, sandbox);
      FutureTask<Long> second = new FutureTask<>(() -> write(id, sandbox));
      stack().store(id).pause();
      try {
        new Thread(second).start();
        assertThatThrownBy(() -> second.get(400, TimeUnit.MILLISECONDS))
            .isInstanceOf(TimeoutException.class);
      } finally {
        stack().store(id).resume();
      }

      assertThat(second.get(10, TimeUnit.SECONDS)).isEqualTo(2);
    }
  }
}
