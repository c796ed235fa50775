package dev.harrier.harness.stack.store.mongodb;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoDatabase;
import java.util.ArrayList;
import java.util.List;
import org.bson.BSONException;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.bson.codecs.BsonValueCodec;
import org.bson.codecs.DecoderContext;
import org.bson.json.JsonParseException;
import org.bson.json.JsonReader;

/** A schema file: database commands in Extended JSON, in an array or one after another. */
record MongoScript(List<BsonDocument> commands) {
  private static final String FORM =
      "It must be a JSON array of commands, as in [{\"create\": \"orders\"}].";

  /** Throws {@link IllegalArgumentException} for any other text. */
  static MongoScript parse(String text) {
    List<BsonValue> values = new ArrayList<>();
    try (JsonReader reader = new JsonReader(text)) {
      while (reader.readBsonType() != BsonType.END_OF_DOCUMENT) {
        BsonValue value = new BsonValueCodec().decode(reader, DecoderContext.builder().build());
        values.addAll(value.isArray() ? value.asArray() : List.of(value));
      }
    } catch (JsonParseException | BSONException | IllegalArgumentException e) {
      throw new IllegalArgumentException(e.getMessage() + " " + FORM, e);
    }
    if (!values.stream().allMatch(value -> value.isDocument() && !value.asDocument().isEmpty())) {
      throw new IllegalArgumentException(FORM);
    }
    return new MongoScript(values.stream().map(BsonValue::asDocument).toList());
  }

  /** Throws {@link IllegalArgumentException} at the first command that the server refuses. */
  void runOn(MongoDatabase database) {
    for (int i = 0; i < commands.size(); i++) {
      String which = "command %d (%s): ".formatted(i + 1, commands.get(i).getFirstKey());
      BsonDocument reply;
      try {
        reply = database.runCommand(commands.get(i), BsonDocument.class);
      } catch (MongoCommandException e) {
        throw new IllegalArgumentException(which + e.getErrorMessage(), e);
      }
      // A write that is refused still counts as a command that succeeded.
      if (reply.isArray("writeErrors")) {
        BsonDocument first = reply.getArray("writeErrors").get(0).asDocument();
        throw new IllegalArgumentException(which + first.getString("errmsg").getValue());
      }
    }
  }
}
