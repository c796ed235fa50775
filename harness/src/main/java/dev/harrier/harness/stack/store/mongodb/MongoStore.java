package dev.harrier.harness.stack.store.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.mongodb.MongoCodec;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.install.CondaPackage;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.store.SchemaStore;
import dev.harrier.reports.summary.ShortenedTimer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * MongoDB, as a replica set of one, which transactions and retryable writes need. It makes a
 * database and a user for each run.
 */
public final class MongoStore implements SchemaStore {
  public static final String ID = "mongodb";
  static final String TITLE = "MongoDB";
  static final String REPLICA_SET = "harrier";

  /**
   * The address by which the set knows its member. A driver that is not told to connect directly
   * goes on to this address, and with a real one it would pass the relay by, unseen by any fault.
   * The server takes this one for a Unix socket in its folder. A driver takes it for a host name,
   * and fails with an error that shows the remedy. It must have no port, or the member fails to
   * count its own vote for an index, whose build then never ends.
   */
  static final String MEMBER = "./set-directConnection-to-true";

  private static final String KEY_FILE = "replica-set.key";
  private static final String TRANSACTION_SECONDS = "harrier.mongodb.transaction.seconds";

  /** The server refuses a key file that others can read, and a copied file is such a one. */
  private static final String WRITE_KEY_AND_RUN =
      "cd /data/db && umask 077 && printf %s \"$REPLICA_SET_KEY\" >" + KEY_FILE + " && exec \"$@\"";

  @Override
  public ServerProgram program() {
    return new ServerProgram(
        ID, TITLE, "mongod", new CondaPackage("mongodb=8.0"), "bin/mongod", "mongo:8.0");
  }

  @Override
  public List<String> addressPlaceholders() {
    return List.of("mongodb.url", "mongodb.port");
  }

  @Override
  public List<String> otherPlaceholders() {
    return List.of("mongodb.host", "mongodb.database", "mongodb.user", "mongodb.password");
  }

  @Override
  public Signal stopSignal() {
    return Signal.TERM;
  }

  @Override
  public Startup onHost(
      Installation program, Path folder, int port, String password, Settings settings) {
    return new Startup(
        command(List.of(program.program().toString()), "127.0.0.1", port, settings),
        program.environment(),
        Map.of(folder.resolve(KEY_FILE).toString(), password));
  }

  @Override
  public Startup inContainer(int port, String password, Settings settings) {
    return new Startup(
        command(List.of("sh", "-c", WRITE_KEY_AND_RUN, "sh", "mongod"), "0.0.0.0", port, settings),
        Map.of("REPLICA_SET_KEY", password),
        Map.of());
  }

  private static List<String> command(
      List<String> program, String bind, int port, Settings settings) {
    List<String> words = new ArrayList<>(program);
    words.addAll(
        List.of(
            "--dbpath=.",
            "--bind_ip=" + bind + "," + MEMBER,
            "--port=" + port,
            "--nounixsocket",
            "--replSet=" + REPLICA_SET,
            "--keyFile=" + KEY_FILE,
            "--oplogSize=990",
            "--wiredTigerCacheSizeGB=0.5",
            "--quiet",
            // Drivers that ask for compression then do without, and the relay can read them.
            "--networkMessageCompressors=disabled",
            "--setParameter=diagnosticDataCollectionEnabled=false",
            // It would otherwise wait 15 s for another member to take over.
            "--setParameter=shutdownTimeoutMillisForSignaledShutdown=0",
            "--setParameter=transactionLifetimeLimitSeconds=" + transactionSeconds(settings)));
    return words;
  }

  /**
   * A killed client's transaction keeps its documents from everyone else until it expires. With the
   * server's default of 60 s, every such crash would look like a service that is stuck.
   */
  private static String transactionSeconds(Settings settings) {
    String seconds = settings.get(TRANSACTION_SECONDS).orElse("5");
    if (!seconds.matches("[1-9]\\d{0,5}")) {
      throw new SetupException(
          "%s is \"%s\". Use a whole number of seconds, such as 60."
              .formatted(Settings.keyOf(TRANSACTION_SECONDS), seconds));
    }
    return seconds;
  }

  @Override
  public List<ShortenedTimer> shortenedTimers(Settings settings) {
    String seconds = transactionSeconds(settings);
    return Integer.parseInt(seconds) < 60
        ? List.of(new ShortenedTimer("MongoDB's transaction lifetime", "60s", seconds + "s"))
        : List.of();
  }

  /** A script for the shell comes here too, to be told what is wanted in its place. */
  @Override
  public List<String> schemaSuffixes() {
    return List.of(".json", ".js");
  }

  @Override
  public void applySchema(Source file, StoreSpace space) {
    MongoSpace database = (MongoSpace) space;
    try (MongoClient client = database.connect()) {
      MongoScript.parse(file.text()).runOn(client.getDatabase(database.database()));
    } catch (IllegalArgumentException e) {
      throw refusal(file, e);
    } catch (MongoException e) {
      throw failure(file, e);
    }
  }

  @Override
  public Admin admin(Endpoint server, String password) {
    return new MongoAdmin(server, password);
  }

  @Override
  public ExchangeCodec codec(Labels labels) {
    return new MongoCodec(labels);
  }
}
