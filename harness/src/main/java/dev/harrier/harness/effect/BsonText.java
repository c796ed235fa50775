package dev.harrier.harness.effect;

import java.time.Instant;
import java.util.Objects;
import org.bson.BsonBinarySubType;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** MongoDB's values as the text that a message would hold. */
final class BsonText {
  private BsonText() {}

  /** Null for a value that cannot hold an id. */
  static @Nullable String ofId(@Nullable BsonValue value) {
    if (value == null) {
      return null;
    }
    return switch (value.getBsonType()) {
      case STRING -> value.asString().getValue();
      case OBJECT_ID -> value.asObjectId().getValue().toHexString();
      case DOCUMENT -> value.asDocument().toJson();
      case INT32, INT64, DOUBLE ->
          value.asNumber().doubleValue() % 1 == 0 ? "" + value.asNumber().longValue() : null;
      // The legacy subtype has another order of bytes in each driver.
      case BINARY ->
          value.asBinary().getType() == BsonBinarySubType.UUID_STANDARD.getValue()
                  && value.asBinary().getData().length == 16
              ? value.asBinary().asUuid().toString()
              : null;
      default -> null;
    };
  }

  static String ofValue(BsonValue value) {
    return switch (value.getBsonType()) {
      case DOUBLE -> String.valueOf(value.asDouble().getValue());
      case DECIMAL128 -> value.asDecimal128().getValue().toString();
      case BOOLEAN -> String.valueOf(value.asBoolean().getValue());
      case DATE_TIME -> Instant.ofEpochMilli(value.asDateTime().getValue()).toString();
      default -> Objects.requireNonNullElseGet(ofId(value), value::toString);
    };
  }
}
