package dev.harrier.consumer.internal.retry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.impl.ValueReader;
import com.rabbitmq.client.impl.ValueWriter;
import dev.harrier.consumer.Outgoing;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a copy's properties fit the one frame that AMQP allows them. Headers that do not fit are
 * packed behind the body, as an AMQP table. That is a stored format.
 */
final class FrameLimit {
  /** The length of the body without the packed headers. */
  private static final String PACKED_AT = "x-harrier-packed-at";

  /**
   * For {@code x-death} and the other headers that a broker adds, which repeat the queue's name.
   */
  private static final int ROOM_FOR_THE_BROKER = 2000;

  private static final int LONGEST_SHORT_STRING = 255;

  private FrameLimit() {}

  static boolean fits(Outgoing copy, int frameMax) {
    return size(copy.properties()) <= frameMax - ROOM_FOR_THE_BROKER;
  }

  /** Packs the largest headers, until the rest fit. */
  static Outgoing pack(Outgoing copy, int frameMax) {
    Map<String, Object> kept = new HashMap<>(Map.of(PACKED_AT, copy.body().length));
    Map<String, Object> packed = new HashMap<>();
    int room =
        frameMax - ROOM_FOR_THE_BROKER - size(copy.properties().builder().headers(kept).build());
    Map<String, Object> headers = copy.properties().getHeaders();
    Map<String, Integer> sizes = new HashMap<>();
    headers.forEach(
        (name, value) -> sizes.put(name, encode(Collections.singletonMap(name, value)).length));
    for (Map.Entry<String, Integer> header :
        sizes.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
      room -= header.getValue();
      String name = header.getKey();
      (room >= 0 && !name.equals(PACKED_AT) ? kept : packed).put(name, headers.get(name));
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    body.writeBytes(copy.body());
    body.writeBytes(encode(packed));
    return new Outgoing(copy.properties().builder().headers(kept).build(), body.toByteArray());
  }

  /** Undoes {@link #pack}. Any other message is returned as it is. */
  static Outgoing unpack(Outgoing stored) {
    Map<String, Object> headers =
        new HashMap<>(requireNonNullElse(stored.properties().getHeaders(), Map.of()));
    byte[] body = stored.body();
    if (!(headers.remove(PACKED_AT) instanceof Integer at) || at < 0 || at > body.length) {
      return stored;
    }
    try {
      headers.putAll(
          new ValueReader(new DataInputStream(new ByteArrayInputStream(body, at, body.length - at)))
              .readTable());
    } catch (IOException | RuntimeException notATable) {
      return stored;
    }
    return new Outgoing(
        stored.properties().builder().headers(headers).build(), Arrays.copyOf(body, at));
  }

  /**
   * Shortens what could not be written again. The client reads each byte that is not UTF-8 as a
   * character of three bytes, so a binary id or header name can outgrow AMQP's 255.
   */
  static AMQP.BasicProperties writable(AMQP.BasicProperties given) {
    return given
        .builder()
        .messageId(shortString(given.getMessageId()))
        .correlationId(shortString(given.getCorrelationId()))
        .contentType(shortString(given.getContentType()))
        .contentEncoding(shortString(given.getContentEncoding()))
        .replyTo(shortString(given.getReplyTo()))
        .type(shortString(given.getType()))
        .appId(shortString(given.getAppId()))
        .clusterId(shortString(given.getClusterId()))
        .headers(writableTable(given.getHeaders()))
        .build();
  }

  private static Map<String, Object> writableTable(Map<?, ?> table) {
    Map<String, Object> writable = new HashMap<>();
    table.forEach(
        (name, value) -> writable.put(shortString(name.toString()), writableValue(value)));
    return writable;
  }

  private static @Nullable Object writableValue(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(FrameLimit::writableValue).toList();
    }
    return value instanceof Map<?, ?> table ? writableTable(table) : value;
  }

  private static @Nullable String shortString(@Nullable String text) {
    String cut = text;
    while (cut != null && cut.getBytes(UTF_8).length > LONGEST_SHORT_STRING) {
      cut = cut.substring(0, cut.length() - 1);
    }
    return cut;
  }

  private static int size(AMQP.BasicProperties properties) {
    try {
      return properties.toFrame(0, 0).size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] encode(Map<String, Object> table) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new ValueWriter(new DataOutputStream(bytes)).writeTable(table);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
