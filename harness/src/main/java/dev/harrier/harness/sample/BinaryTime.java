package dev.harrier.harness.sample;

import dev.harrier.harness.message.MessageTemplate.FreshValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The time of publishing as a binary number, in the forms of MessagePack, protobuf and Avro. Any
 * bytes can be read as a number, so they count only if that number is within seconds of the clock.
 */
enum BinaryTime implements FieldForm {
  DOUBLE_SECONDS(Encoding.DOUBLE, 8, 1),
  LONG_NANOS(Encoding.BIG_ENDIAN, 8, 1e9),
  LONG_MICROS(Encoding.BIG_ENDIAN, 8, 1e6),
  LONG_MILLIS(Encoding.BIG_ENDIAN, 8, 1e3),
  INT_SECONDS(Encoding.BIG_ENDIAN, 4, 1),
  VARINT_NANOS(Encoding.VARINT, 9, 1e9),
  VARINT_MICROS(Encoding.VARINT, 8, 1e6),
  VARINT_MILLIS(Encoding.VARINT, 6, 1e3),
  VARINT_SECONDS(Encoding.VARINT, 5, 1),
  ZIGZAG_MICROS(Encoding.ZIGZAG, 8, 1e6),
  ZIGZAG_MILLIS(Encoding.ZIGZAG, 6, 1e3);

  private static final int TOLERANCE_SECONDS = 10;

  private enum Encoding {
    DOUBLE,
    BIG_ENDIAN,
    VARINT,
    ZIGZAG
  }

  private final Encoding encoding;
  private final int bytes;
  private final double perSecond;

  BinaryTime(Encoding encoding, int bytes, double perSecond) {
    this.encoding = encoding;
    this.bytes = bytes;
    this.perSecond = perSecond;
  }

  @Override
  public List<List<String>> cut(List<String> texts, List<Instant> times) {
    return IntStream.range(0, texts.size()).mapToObj(i -> cut(texts.get(i), times.get(i))).toList();
  }

  private List<String> cut(String text, Instant time) {
    List<String> pieces = new ArrayList<>();
    int from = 0;
    for (int at = 0; at + bytes <= text.length(); at++) {
      if (at >= from && Math.abs(secondsAt(text, at) - seconds(time)) <= TOLERANCE_SECONDS) {
        pieces.addAll(List.of(text.substring(from, at), text.substring(at, at + bytes)));
        from = at + bytes;
      }
    }
    pieces.add(text.substring(from));
    return pieces;
  }

  @Override
  public Optional<FreshValue> freshValue(List<String> values, Instant time) {
    double offset = secondsAt(values.get(0), 0) - seconds(time);
    return Optional.of((index, id, now) -> encode(seconds(now) + offset));
  }

  /** Not a number for bytes that are no varint of this length. */
  private double secondsAt(String text, int at) {
    long bits = 0;
    for (int i = 0; i < bytes; i++) {
      long next = text.charAt(at + i);
      if (isVarint() && (next >= 0x80) != (i < bytes - 1)) {
        return Double.NaN;
      }
      bits = isVarint() ? bits | ((next & 0x7f) << (7 * i)) : (bits << 8) | next;
    }
    return switch (encoding) {
      case DOUBLE -> Double.longBitsToDouble(bits);
      case BIG_ENDIAN, VARINT -> (double) bits / perSecond;
      case ZIGZAG -> (double) (bits >> 1) / perSecond;
    };
  }

  private String encode(double seconds) {
    long bits =
        switch (encoding) {
          case DOUBLE -> Double.doubleToLongBits(seconds);
          case BIG_ENDIAN, VARINT -> (long) (seconds * perSecond);
          case ZIGZAG -> (long) (seconds * perSecond) << 1;
        };
    var out = new StringBuilder();
    for (int i = 0; i < bytes; i++) {
      long more = i < bytes - 1 ? 0x80 : 0;
      out.append(
          (char)
              (isVarint()
                  ? ((bits >> (7 * i)) & 0x7f) | more
                  : (bits >> (8 * (bytes - 1 - i))) & 0xff));
    }
    return out.toString();
  }

  private boolean isVarint() {
    return encoding == Encoding.VARINT || encoding == Encoding.ZIGZAG;
  }

  private static double seconds(Instant time) {
    return time.toEpochMilli() / 1e3;
  }
}
