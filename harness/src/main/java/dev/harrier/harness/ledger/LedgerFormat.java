package dev.harrier.harness.ledger;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.util.zip.CRC32C;

/**
 * The file is {@link #MAGIC}, the version, and blocks, each of which is its length, its CRC-32C and
 * its bytes. The first block is the header as JSON. The others hold whole entries: a byte with the
 * {@link Tag} in its low half and a small value in its high half, the microseconds since the last
 * entry, and the entry's numbers, all as zigzag varints. An id is stored as its distance from the
 * last id under the same tag.
 */
final class LedgerFormat {
  static final int MAGIC = 0x48524C47; // "HRLG"

  /**
   * Each format only adds to the one before, so one reader takes them all. Format 2 added events,
   * kinds and answers. Format 3 added keys, wrong values and the number of an effect, which is 0 in
   * an older ledger.
   */
  static final int VERSION = 3;

  static final int BLOCK_PREFIX_BYTES = 8;
  static final int MAX_BLOCK_BYTES = 64 << 20;
  static final ObjectMapper JSON = mapper();

  private LedgerFormat() {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
  private interface TaggedByName {}

  private static ObjectMapper mapper() {
    JsonMapper.Builder json = JsonMapper.builder().addMixIn(Event.class, TaggedByName.class);
    for (Class<?> event : Event.class.getPermittedSubclasses()) {
      json.registerSubtypes(new NamedType(event, event.getSimpleName()));
    }
    return json.build();
  }

  static int checksum(byte[] bytes, int from, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, from, length);
    return (int) crc.getValue();
  }
}
