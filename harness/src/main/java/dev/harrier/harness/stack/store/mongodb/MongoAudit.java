package dev.harrier.harness.stack.store.mongodb;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.elemMatch;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.not;
import static com.mongodb.client.model.Filters.or;
import static com.mongodb.client.model.Filters.type;

import com.mongodb.MongoNamespace;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import java.util.List;
import java.util.Optional;
import org.bson.BsonType;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a second effect would have been a second document of a collection. It would where
 * no key can refuse the document, and the collection was only ever inserted into. Such a collection
 * also keeps the order of its effects.
 */
record MongoAudit(MongoClient admin, MongoNamespace namespace) {
  /**
   * Why a duplicate might not show, as a sentence.
   *
   * @param counted whether each document is a counter, which is updated and has a key by nature
   */
  Optional<String> blindSpot(boolean counted) {
    MongoDatabase database = admin.getDatabase(namespace.getDatabaseName());
    String name = namespace.getCollectionName();
    Document about = database.listCollections().filter(eq("name", name)).first();
    if (about == null) {
      return Optional.empty(); // It has no effects at all.
    }
    if (about.getString("type").equals("view")) {
      return Optional.of(name + " is a view, which can make one document of several.");
    }
    if (counted) {
      return Optional.empty();
    }
    MongoCollection<Document> collection = database.getCollection(name);
    if (collection.find(not(type("_id", BsonType.OBJECT_ID))).first() != null) {
      return Optional.of(
          "The service chooses the _id of %s, which can refuse the document of a repeated effect."
              .formatted(name));
    }
    for (Document index : collection.listIndexes()) {
      if (index.getBoolean("unique", false)
          && !index.get("key", Document.class).containsKey("_id")) {
        return Optional.of(
            "The unique index %s of %s can refuse the document of a repeated effect."
                .formatted(index.getString("name"), name));
      }
    }
    return triedOtherWrites(collection) || changedDocuments()
        ? Optional.of(
            ("Documents of %s were updated, upserted or deleted, so a repeated effect may have"
                    + " replaced the first.")
                .formatted(name))
        : Optional.empty();
  }

  /** Why the stored order of the documents might not be that of the effects, as a sentence. */
  Optional<String> disorder() {
    MongoDatabase database = admin.getDatabase(namespace.getDatabaseName());
    String name = namespace.getCollectionName();
    Document about = database.listCollections().filter(eq("name", name)).first();
    if (about == null) {
      return Optional.empty();
    }
    if (!about.getString("type").equals("collection")
        || about.get("options", Document.class).containsKey("clusteredIndex")) {
      return Optional.of(
          name
              + " is a view, a time series or clustered, so it does not keep the order of its inserts.");
    }
    return changedDocuments()
        ? Optional.of(
            "Documents of %s were updated or deleted, and a document keeps the place of its insert."
                .formatted(name))
        : Optional.empty();
  }

  /**
   * Whether more writes were tried than inserts. These counts take in an upsert that changed
   * nothing, but start anew with the server.
   */
  private boolean triedOtherWrites(MongoCollection<Document> collection) {
    Document latencies = new Document("$collStats", new Document("latencyStats", new Document()));
    long writes =
        count(collection.aggregate(List.of(latencies)).first(), "latencyStats", "writes", "ops");
    Document top = admin.getDatabase("admin").runCommand(new Document("top", 1));
    return writes > count(top, "totals", namespace.getFullName(), "insert", "count");
  }

  private static long count(@Nullable Document statistics, String... path) {
    Number count = statistics == null ? null : statistics.getEmbedded(List.of(path), Number.class);
    return count == null ? 0 : count.longValue();
  }

  /** The oplog outlasts a restart. A transaction is one entry, which lists its writes. */
  private boolean changedDocuments() {
    Bson change = and(eq("ns", namespace.getFullName()), in("op", "u", "d"));
    return admin
            .getDatabase("local")
            .getCollection("oplog.rs")
            .find(or(change, elemMatch("o.applyOps", change)))
            .first()
        != null;
  }
}
