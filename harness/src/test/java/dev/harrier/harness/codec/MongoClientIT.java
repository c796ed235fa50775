package dev.harrier.harness.codec;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.inc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoTimeoutException;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import dev.harrier.harness.codec.Conversation.Cut;
import dev.harrier.harness.codec.mongodb.MongoCodec;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.store.mongodb.MongoSpace;
import dev.harrier.harness.stack.store.mongodb.MongoStore;
import dev.harrier.harness.subject.SharedStack;
import java.util.ArrayList;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The codec between MongoDB and its Java driver. */
@Tag("slow")
@ExtendWith(SharedStack.class)
@Timeout(300)
class MongoClientIT {
  @ParameterizedTest
  @ValueSource(strings = {"serverMonitoringMode=stream", "compressors=zlib"})
  void namesEachStepAndFindsItsReply(String option, Stack stack) throws Exception {
    try (Sandbox sandbox = stack.openSandbox(MongoStore.ID);
        Recorder relay = new Recorder(sandbox.space(MongoSpace.class).endpoint().address())) {
      MongoSpace space = sandbox.space(MongoSpace.class);
      String url = space.placeholders(relay.address()).get("mongodb.url");
      try (MongoClient client = MongoClients.create(url + "&heartbeatFrequencyMS=20&" + option)) {
        work(client, client.getDatabase(space.database()).getCollection("orders"));
      }

      List<Cut> requests = relay.requests(() -> new MongoCodec(Conversation.LABELS));
      assertThat(requests)
          .map(Cut::names)
          .containsExactly(
              "insert orders",
              "insert orders",
              "+update orders",
              "+commitTransaction",
              "insert orders",
              "findAndModify orders",
              "find orders");
      assertThat(requests.get(1).requests().get(0).text()).contains(" 100000002 ");
    }
  }

  private static void work(MongoClient client, MongoCollection<Document> orders) {
    orders.insertOne(new Document("o", "100000001"));
    try (ClientSession session = client.startSession()) {
      session.withTransaction(
          () -> {
            orders.insertMany(session, List.of(new Document("o", 100_000_002), new Document()));
            return orders.updateOne(session, eq("o", 100_000_002), inc("n", 1));
          });
    }
    orders.withWriteConcern(WriteConcern.UNACKNOWLEDGED).insertOne(new Document("o", 3));
    assertThat(orders.findOneAndDelete(eq("o", 3))).isNotNull();
    assertThat(orders.find().batchSize(1).into(new ArrayList<>())).hasSize(3);
  }

  @Test
  void aDriverThatLooksForTheSetsMembersCannotPassTheRelayBy(Stack stack) {
    try (Sandbox sandbox = stack.openSandbox(MongoStore.ID)) {
      MongoSpace space = sandbox.space(MongoSpace.class);
      String url =
          space
              .placeholders(space.endpoint().address())
              .get("mongodb.url")
              .replace("directConnection=true", "replicaSet=harrier&serverSelectionTimeoutMS=500");
      try (MongoClient client = MongoClients.create(url)) {
        assertThatThrownBy(
                () -> client.getDatabase(space.database()).getCollection("a").countDocuments())
            .isInstanceOf(MongoTimeoutException.class)
            .hasMessageContaining("set-directconnection-to-true");
      }
    }
  }
}
