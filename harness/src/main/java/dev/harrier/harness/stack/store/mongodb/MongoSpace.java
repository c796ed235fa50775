package dev.harrier.harness.stack.store.mongodb;

import com.mongodb.MongoNamespace;
import com.mongodb.client.MongoClient;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.StoreSpace;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** A MongoDB database and the user who may do anything in it. */
public final class MongoSpace implements StoreSpace {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final MongoLogin owner;
  private final MongoLogin admin;

  MongoSpace(MongoLogin owner, MongoLogin admin) {
    this.owner = owner;
    this.admin = admin;
  }

  public String database() {
    return owner.database();
  }

  @Override
  public Endpoint endpoint() {
    return owner.server();
  }

  @Override
  public Map<String, String> placeholders(InetSocketAddress via) {
    return Map.of(
        "mongodb.url",
        "mongodb://%s:%s@%s/%s?directConnection=true"
            .formatted(owner.user(), owner.password(), Endpoint.authority(via), database()),
        "mongodb.host",
        via.getHostString(),
        "mongodb.port",
        String.valueOf(via.getPort()),
        "mongodb.database",
        database(),
        "mongodb.user",
        owner.user(),
        "mongodb.password",
        owner.password());
  }

  /** Opens a direct client, which the caller closes. */
  public MongoClient connect() {
    return connect(PATIENCE);
  }

  /** One that waits only so long for the server, and for each reply. */
  public MongoClient connect(Duration patience) {
    return owner.connect(patience);
  }

  /**
   * Why a second effect might not have been a second document of the collection, as a sentence.
   *
   * @param counted whether each document is a counter
   */
  public Optional<String> hidesDuplicates(String collection, boolean counted) {
    try (MongoClient client = admin.connect(PATIENCE)) {
      return new MongoAudit(client, new MongoNamespace(database(), collection)).blindSpot(counted);
    }
  }

  /** Why the collection might not list its effects oldest first, as a sentence. */
  public Optional<String> hidesOrder(String collection) {
    try (MongoClient client = admin.connect(PATIENCE)) {
      return new MongoAudit(client, new MongoNamespace(database(), collection)).disorder();
    }
  }

  @Override
  public String toString() {
    return "MongoDB database " + database() + " at " + Endpoint.authority(endpoint().address());
  }
}
