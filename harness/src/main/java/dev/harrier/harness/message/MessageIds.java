package dev.harrier.harness.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.subject.IdForm;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;

/**
 * Maps a run's dense indexes to ids and back, with no table: the form and the seed are all that it
 * takes. Part of an id is never another id, so a torn line cannot pass for a duplicate. Stored runs
 * depend on this mapping, so it must not change.
 */
public final class MessageIds {
  static final Pattern NINE_DIGITS = Pattern.compile("(?<!\\d)\\d{9}(?!\\d)");
  private static final int MAX_COUNT = 800_000_000;
  private static final int INTEGER_DIGITS = 9;
  private static final int UUID_HEAD = 8;
  private static final HexFormat HEX = HexFormat.of();

  // Inverses modulo 2^32. They keep consecutive UUIDs from sharing a prefix, like random ones.
  private static final int SCATTER = 0x9E3779B1;
  private static final int GATHER = 0x0E8B2F51;

  private final IdForm form;
  private final int key;
  private final String suffix;

  public MessageIds(IdForm form, long seed) {
    String hex = UUID.nameUUIDFromBytes(("harrier " + seed).getBytes(UTF_8)).toString();
    this.form = form;
    int bits = HexFormat.fromHexDigits(hex, 0, UUID_HEAD);
    // Nine digits fit a 32-bit column, and cannot be taken for seconds since 1970.
    this.key = form == IdForm.INTEGER ? (100 + Math.floorMod(bits, 100)) * 1_000_000 : bits;
    this.suffix =
        switch (form) {
          case TEXT -> "-" + hex.substring(0, UUID_HEAD);
          case UUID -> hex.substring(UUID_HEAD, 14) + "4" + hex.substring(15);
          case INTEGER -> "";
        };
  }

  public String idOf(int index) {
    Objects.checkIndex(index, MAX_COUNT);
    return switch (form) {
      case TEXT -> "m" + index + suffix;
      case UUID -> HEX.toHexDigits((index * SCATTER) ^ key) + suffix;
      case INTEGER -> String.valueOf(key + index);
    };
  }

  /** The index, in any letter case, or -1. An id of the right form may never have been sent. */
  public int indexOf(String id) {
    int end = id.length() - suffix.length();
    if (end < 1 || !id.regionMatches(true, end, suffix, 0, suffix.length())) {
      return -1;
    }
    long index =
        switch (form) {
          case TEXT -> Character.toLowerCase(id.charAt(0)) == 'm' ? decimal(id, 1, end) : -1;
          case UUID ->
              end == UUID_HEAD && id.chars().limit(end).allMatch(HexFormat::isHexDigit)
                  ? (HexFormat.fromHexDigits(id, 0, end) ^ key) * GATHER
                  : -1;
          case INTEGER -> decimal(id, 0, end) - key;
        };
    return index >= 0 && index < MAX_COUNT ? (int) index : -1;
  }

  /** The index of the only text or UUID id that occurs in the text; -1 for none or several. */
  int onlyIndexIn(String text) {
    Set<Integer> found = new HashSet<>();
    findAll(text, found::add);
    return found.size() == 1 ? found.iterator().next() : -1;
  }

  /** Passes on the index of everything in the text that has the form of an id. */
  void findAll(String text, IntConsumer found) {
    IntConsumer ifId =
        index -> {
          if (index >= 0) {
            found.accept(index);
          }
        };
    if (form == IdForm.INTEGER) {
      NINE_DIGITS.matcher(text).results().forEach(number -> ifId.accept(indexOf(number.group())));
      return;
    }
    for (int end = text.indexOf(suffix); end >= 0; end = text.indexOf(suffix, end + 1)) {
      int start = form == IdForm.UUID ? end - UUID_HEAD : text.lastIndexOf('m', end);
      ifId.accept(start < 0 ? -1 : indexOf(text.substring(start, end + suffix.length())));
    }
  }

  private static long decimal(String text, int start, int end) {
    if (end <= start
        || end - start > INTEGER_DIGITS
        || (text.charAt(start) == '0' && end - start > 1)) {
      return -1;
    }
    long value = 0;
    for (int i = start; i < end; i++) {
      char digit = text.charAt(i);
      if (digit < '0' || digit > '9') {
        return -1;
      }
      value = value * 10 + (digit - '0');
    }
    return value;
  }
}
