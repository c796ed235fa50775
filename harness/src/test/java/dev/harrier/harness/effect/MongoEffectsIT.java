package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.mongodb.MongoSpace;
import dev.harrier.harness.stack.store.mongodb.MongoStore;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bson.Document;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tests share a database, and each has a collection of its own, written as COLL. */
@Tag("slow")
@ExtendWith(SharedStack.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MongoEffectsIT {
  private Path home;
  private Sandbox sandbox;
  private MongoSpace space;
  private int tests;

  @BeforeAll
  void openSandbox(Stack stack, @TempDir Path folder) {
    home = folder;
    sandbox = stack.openSandbox(MongoStore.ID);
    space = sandbox.space(MongoSpace.class);
  }

  @AfterAll
  void closeSandbox() {
    sandbox.close();
  }

  @BeforeEach
  void nextCollection() {
    tests++;
  }

  private String collection() {
    return "c" + tests;
  }

  private Subject subject(String keys) {
    return Subjects.with(
        home,
        "schema: schema.JSON\neffects: {source: mongodb, collection: %s, %s}"
            .formatted(collection(), keys));
  }

  private EffectSource open(String schema, String keys) throws IOException {
    Files.writeString(home.resolve("schema.JSON"), schema.replace("COLL", collection()));
    return subject(keys).openEffects(sandbox, home, List::of).get(0);
  }

  private void execute(String commands) {
    new MongoStore().applySchema(Source.of("test", commands.replace("COLL", collection())), space);
  }

  private static String insert(String documents) {
    return "{insert: 'COLL', documents: [" + documents + "]}";
  }

  private static Optional<String> blindSpot(EffectSource source) throws UnreadableEffects {
    idsIn(source);
    return source.hidesDuplicates();
  }

  @Test
  void readsEveryDocumentOfACollectionThatTheServiceMakesLater() throws Exception {
    try (EffectSource source = open("", "field: order.id, filter: '{\"paid\": true}'")) {
      assertThat(idsIn(source)).isEmpty();

      execute(insert("{order: {id: 'a'}, paid: true},".repeat(5_001) + "{order: {id: 'b'}}"));
      assertThat(source.progress()).isEqualTo(5_001);
      assertThat(idsIn(source)).hasSize(5_001).containsOnly("a");
      assertThat(source.showsDuplicates()).isTrue();
      assertThat(subject("field: o").stores()).map(Store::id).containsExactly("mongodb");
    }
  }

  @Test
  void readsIdsOfEveryTypeAndEachItemOfAnArray() throws Exception {
    String uuid = "0a1b2c3d-1111-4222-8333-444455556666";
    String schema =
        "\uFEFF[\r\n"
            + insert("{o: 1}, {o: NumberLong(2)}, {o: 3.0}, {o: ['x', 'x']}, {o: []}")
            + ",\r\n"
            + insert("{o: {$uuid: '" + uuid + "'}}")
            + "]\r\n";
    try (EffectSource source = open(schema, "field: o")) {
      assertThat(idsIn(source)).containsExactly("1", "2", "3", "x", "x", uuid);
      assertThat(source.progress()).isEqualTo(6);
    }
  }

  @Test
  void aCounterShowsARepeatThatItsKeyWouldHide() throws Exception {
    String raise = "{update: 'COLL', updates: [{q: {_id: 'a'}, u: {$inc: {n: 1}}, upsert: true}]}";
    try (EffectSource source = open(insert("{_id: 'none', n: 0}") + raise + raise, "count: n")) {
      assertThat(idsIn(source)).containsExactly("a", "a");
      assertThat(source.progress()).isEqualTo(2);
      assertThat(source.showsDuplicates()).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {insert: 'COLL', documents: [{_id: 'a', o: 'a'}]} | chooses the _id
          {createIndexes: 'COLL', indexes: [{key: {o: 1, x: 1}, name: 'u', unique: true}]} | unique index u
          {update: 'COLL', updates: [{q: {o: 'z'}, u: {$setOnInsert: {x: 1}}, upsert: true}]} | upserted
          {findAndModify: 'COLL', query: {o: 'z'}, update: {$setOnInsert: {x: 1}}, upsert: true} | upserted
          {delete: 'COLL', deletes: [{q: {o: 'z'}, limit: 1}]} | deleted
          {drop: 'COLL'} {create: 'COLL', viewOn: 'other', pipeline: []} | is a view
          """)
  void saysWhatCanHideARepeat(String commands, String reason) throws Exception {
    try (EffectSource source = open(insert("{o: 'z'}"), "field: o")) {
      assertThat(blindSpot(source)).isEmpty();
      execute(commands);
      assertThat(blindSpot(source)).get().asString().contains(reason, "shows-duplicates");
    }
  }

  @Test
  void indexesThatRefuseNothingAndTransactionsThatInsertHideNoRepeat() throws Exception {
    String schema =
        "{create: 'COLL'} {createIndexes: 'COLL', indexes: [{key: {o: 1}, name: 'plain'},"
            + " {key: {o: 1, _id: 1}, name: 'fresh', unique: true}]}";
    try (EffectSource source = open(schema, "field: o");
        MongoClient client = space.connect();
        ClientSession session = client.startSession()) {
      session.withTransaction(() -> orders(client).insertOne(session, new Document("o", "a")));
      execute("{createIndexes: 'COLL', indexes: [{key: {later: 1}, name: 'later'}]}");
      assertThat(blindSpot(source)).isEmpty();
    }
  }

  @Test
  void readsValuesOfEveryTypeFromTheItemThatHasTheId() throws Exception {
    String items =
        "{o: 'a', v: 19.9}, {o: 'b'}, {o: 'c', v: NumberDecimal('0.10')}, {o: 'd', v: NumberLong(7)}, {o: 'e', v: null}, {o: 'f', v: true}, {o: 'g', v: 'text'}";
    try (EffectSource source =
        open(
            insert("{lines: [" + items + "]}, {lines: []}"),
            "field: lines.o, values: {lines.v: '${id}'}")) {
      List<String> seen = new ArrayList<>();
      source.read(
          new EffectSink() {
            @Override
            public void accept(String id, int count, @Nullable String detail) {
              seen.add(id + " without values");
            }

            @Override
            public void accept(
                String id, int count, @Nullable String detail, Map<String, String> values) {
              seen.add(id + "=" + values.get("lines.v"));
            }
          });
      assertThat(seen)
          .containsExactly("a=19.9", "b=null", "c=0.10", "d=7", "e=null", "f=true", "g=text");
    }
  }

  @Test
  void listsInsertsOldestFirstWhateverTheirKeysAndIndexes() throws Exception {
    String schema =
        "{createIndexes: 'COLL', indexes: [{key: {o: 1}, name: 'o'}]}"
            + insert("{_id: 3, o: 'c'}")
            + insert("{_id: 1, o: 'a'}")
            + insert("{_id: 2, o: 'b'}");
    try (EffectSource source = open(schema, "field: o, filter: '{o: {$gt: \"\"}}'")) {
      assertThat(idsIn(source)).containsExactly("c", "a", "b");
      assertThat(source.hidesOrder()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {insert: 'COLL', documents: [{o: 'a'}]} {update: 'COLL', updates: [{q: {}, u: {o: 'b'}}]} | field: o | were updated
          {create: 'COLL', clusteredIndex: {key: {_id: 1}, unique: true}} | field: o | clustered
          {create: 'COLL', timeseries: {timeField: 'at'}} | field: o | time series
          {create: 'COLL', viewOn: 'other', pipeline: []} | field: o | a view
          {create: 'COLL'} | count: n | A counter
          {create: 'COLL'} | shows-order: false | subject file
          """)
  void saysWhatHidesTheOrder(String schema, String keys, String reason) throws Exception {
    try (EffectSource source = open(schema, keys)) {
      idsIn(source);
      assertThat(source.hidesOrder()).get().asString().contains(reason);
    }
  }

  private MongoCollection<Document> orders(MongoClient client) {
    return client.getDatabase(space.database()).getCollection(collection());
  }

  @Test
  void theUsersStatementOverridesTheServers() throws Exception {
    try (EffectSource says = open(insert("{_id: 'a'}"), "shows-duplicates: true");
        EffectSource denies = open("", "shows-duplicates: false")) {
      assertThat(blindSpot(says)).isEmpty();
      assertThat(blindSpot(denies)).get().asString().contains("subject file");
    }
  }

  @Test
  void anOutageStopsProgressAndLosesNoKnowledgeOfAnUpdate(Stack stack) throws Exception {
    try (EffectSource source = open(insert("{o: 'a'}"), "field: o")) {
      try (MongoClient client = space.connect();
          ClientSession session = client.startSession()) {
        session.withTransaction(
            () -> orders(client).replaceOne(session, new Document(), new Document("o", "b")));
      }
      stack.store(MongoStore.ID).stop();
      try {
        assertThat(source.progress()).isEqualTo(1);
      } finally {
        stack.store(MongoStore.ID).start();
      }
      assertThat(blindSpot(source)).get().asString().contains("updated");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {x: 1}        | field: o           | has no id in o
          {o: null}     | field: o           | has no id in o
          {l: [{o: 1}, {}]} | field: l.o    | has no id in l.o
          {o: 1.5}      | field: o           | has no id in o
          {o: 1}        | field: o, count: n | has no count in n
          {o: 1, n: -1} | field: o, count: n | has no count in n
          """)
  void aDocumentThatCannotBeReadIsNeverSkipped(String document, String keys, String problem)
      throws Exception {
    try (EffectSource source = open(insert(document), keys)) {
      assertThatThrownBy(() -> idsIn(source))
          .isInstanceOf(UnreadableEffects.class)
          .hasMessageContaining(problem);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          db.orders.createIndex({o: 1})           | field: o | JSON array of commands
          [{create: 'COLL'}                       | field: o | JSON array of commands
          [1]                                     | field: o | JSON array of commands
          [{ping: 1}, {craete: 'COLL'}]           | field: o | command 2 (craete)
          {insert: 'COLL', documents: [{_id: 1}, {_id: 1}]} | field: o | duplicate key
          []                                      | field: $o | dotted path
          []                                      | values: {/a: x} | dotted path
          []                                      | filter: 'paid' | query in JSON
          []                                      | filter: '{"o": {"$nope": 1}}' | refuses effects.filter
          """)
  void aMistakeIsNamedBeforeTheRun(String schema, String keys, String problem) {
    assertThatThrownBy(() -> open(schema, keys))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(problem);
  }
}
