package dev.harrier.harness.effect;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UnwindOptions;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.stack.store.mongodb.MongoSpace;
import dev.harrier.harness.stack.store.mongodb.MongoStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.BSONException;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.json.JsonParseException;
import org.jspecify.annotations.Nullable;

/** The documents of a MongoDB collection. */
final class MongoEffects implements EffectSource {
  /**
   * A collection with one document for each effect.
   *
   * @param field the dotted path to the id. In an array there, each item is an effect
   * @param filter a query in Extended JSON that picks the documents
   * @param count the path to the number of effects that a document stands for
   * @param showsDuplicates the user's own statement, which overrides what the server shows
   * @param showsOrder the user's statement that the documents were inserted as the effects happened
   */
  @Named("mongodb")
  record Spec(
      String collection,
      @Default("_id") String field,
      @Nullable String filter,
      @Nullable String count,
      @Nullable Boolean showsDuplicates,
      @Nullable Boolean showsOrder,
      @Inline IdLocation id)
      implements EffectSpec {
    Spec {
      if (!collection.matches("[^$\\x00]+")) {
        throw new InvalidKey("collection", "must be a collection's name, such as orders.");
      }
      checkPath("field", field);
      checkPath("count", count);
      parse(filter);
    }

    private static void checkPath(String key, @Nullable String path) {
      if (path != null && !path.matches(PATH)) {
        throw new InvalidKey(key, "must be a field's name or dotted path, such as order.id.");
      }
    }

    private static BsonDocument parse(@Nullable String filter) {
      try {
        return filter == null ? new BsonDocument() : BsonDocument.parse(filter);
      } catch (JsonParseException | BSONException | IllegalArgumentException e) {
        throw new InvalidKey("filter", "must be a query in JSON, as in '{\"state\": \"paid\"}'.");
      }
    }

    @Override
    public EffectSource open(Context context) {
      return new MongoEffects(this, context.sandbox().space(MongoSpace.class), context.fields());
    }

    @Override
    public Optional<String> hidesValue(String field) {
      return field.matches(PATH) && !field.startsWith("/")
          ? Optional.empty()
          : Optional.of("Name a field of the document by its dotted path, such as order.total.");
    }

    @Override
    public List<Store> stores() {
      return List.of(Stores.named(MongoStore.ID));
    }
  }

  private static final String PATH = "[^$.\\x00]++(\\.[^$.\\x00]++)*+";
  private static final int PAGE = 5_000;
  private static final Bson OLDEST_FIRST = new Document("$natural", 1);
  private static final Duration PROGRESS_TIMEOUT = Duration.ofSeconds(2);

  private final Spec spec;
  private final MongoSpace space;
  private final List<String> fields;
  private final IdExtractor extractor;
  private final MongoClient watcher;

  private final List<Bson> records;

  private Optional<String> whyDuplicatesHidden = Optional.of("The collection has not been read.");
  private long total;

  MongoEffects(Spec spec, MongoSpace space, List<String> fields) {
    this.spec = spec;
    this.space = space;
    this.fields = fields;
    extractor = new IdExtractor(spec.id(), List.of());
    records = pipeline(spec, fields);
    watcher = space.connect(PROGRESS_TIMEOUT);
    try {
      total = total();
    } catch (MongoCommandException e) {
      close();
      throw new InputException("MongoDB refuses effects.filter: " + e.getMessage(), e);
    } catch (MongoException slowToAnswer) {
      // The final read says so, if it lasts.
    }
  }

  /** Gives a document for each record: its _id, effect, any count, and value0, value1 and so on. */
  private static List<Bson> pipeline(Spec spec, List<String> fields) {
    List<Bson> stages = new ArrayList<>(List.of(Aggregates.match(Spec.parse(spec.filter()))));
    // Each array on the way to the id is taken apart, so an item keeps its own count and values.
    String path = "";
    for (String name : spec.field().split("\\.", -1)) {
      path += (path.isEmpty() ? "$" : ".") + name;
      // An empty array holds no effect. A missing field is kept, to be reported.
      stages.add(Aggregates.match(Filters.expr(new Document("$ne", List.of(path, List.of())))));
      stages.add(Aggregates.unwind(path, new UnwindOptions().preserveNullAndEmptyArrays(true)));
    }
    Document parts = new Document("effect", path);
    if (spec.count() != null) {
      parts.append("count", "$" + spec.count());
    }
    for (int i = 0; i < fields.size(); i++) {
      parts.append("value" + i, "$" + fields.get(i));
    }
    stages.add(Aggregates.project(parts));
    return stages;
  }

  @Override
  public long progress() {
    try {
      total = total();
    } catch (MongoException unreachable) {
      // The number stands still.
    }
    return total;
  }

  private long total() {
    List<Bson> sum = new ArrayList<>(records);
    sum.add(Aggregates.group(0, Accumulators.sum("total", spec.count() == null ? 1 : "$count")));
    BsonDocument result = collection(watcher).aggregate(sum).first();
    return result == null ? 0 : result.getNumber("total").longValue();
  }

  private MongoCollection<BsonDocument> collection(MongoClient client) {
    return client
        .getDatabase(space.database())
        .getCollection(spec.collection(), BsonDocument.class);
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    try (MongoClient client = space.connect();
        MongoCursor<BsonDocument> cursor =
            collection(client).aggregate(records).hint(OLDEST_FIRST).batchSize(PAGE).cursor()) {
      while (cursor.hasNext()) {
        BsonDocument record = cursor.next();
        String where = IdExtractor.shorten("document " + BsonText.ofId(record.get("_id")));
        int count = spec.count() == null ? 1 : count(record.get("count"), where);
        if (count > 0) {
          String id = BsonText.ofId(record.get("effect"));
          if (id == null) {
            throw new UnreadableEffects(where + " has no id in " + spec.field() + ".");
          }
          sink.accept(extractor.idIn(id, where), count, where, values(record));
        }
      }
      if (spec.showsDuplicates() == null) {
        whyDuplicatesHidden = space.hidesDuplicates(spec.collection(), spec.count() != null);
      }
    } catch (MongoException e) {
      throw new UnreadableEffects("the collection " + spec.collection(), e);
    }
  }

  private Map<String, String> values(BsonDocument record) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      BsonValue value = record.get("value" + i);
      if (value != null && !value.isNull()) {
        values.put(fields.get(i), BsonText.ofValue(value));
      }
    }
    return values;
  }

  private int count(@Nullable BsonValue value, String where) throws UnreadableEffects {
    String count = BsonText.ofId(value);
    if (count == null || !count.matches("\\d{1,9}")) {
      throw new UnreadableEffects(where + " has no count in " + spec.count() + ".");
    }
    return Integer.parseInt(count);
  }

  @Override
  public Optional<String> hidesDuplicates() {
    return stated().hidesDuplicates(whyDuplicatesHidden);
  }

  @Override
  public Optional<String> hidesOrder() {
    return stated().hidesOrder(this::whyOrderHidden);
  }

  private StatedByUser stated() {
    return new StatedByUser("collection", spec.showsDuplicates(), spec.showsOrder());
  }

  private Optional<String> whyOrderHidden() {
    if (spec.count() != null) {
      return Optional.of("A counter does not say when it was raised.");
    }
    try {
      return space
          .hidesOrder(spec.collection())
          .map(
              reason ->
                  reason
                      + " If its documents are in the order of the effects all the same, set effects.shows-order to true.");
    } catch (MongoException e) {
      return Optional.of("The collection's order could not be looked up: " + e.getMessage());
    }
  }

  @Override
  public void close() {
    watcher.close();
  }
}
