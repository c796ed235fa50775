package dev.harrier.harness.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/**
 * What both ends of a connection sent, one character for each byte, and what a codec should say.
 */
public final class Conversation {
  /** Written after a decisive byte. */
  public static final String CUT = "\u2038";

  /** The ids are the nine-digit numbers that start with 100, and one UUID. */
  public static final String UUID_ID = "0a1b2c3d-1111-4222-8333-444455556666";

  public static final Labels LABELS =
      new Labels(text -> text.replaceAll("(?<!\\d)100\\d{6}(?!\\d)|" + UUID_ID, "ID"));

  record Turn(boolean fromClient, String bytes) {}

  /** What a codec returned, and how far into which turn it had read. */
  public record Cut(boolean fromClient, int turn, int offset, List<Request> requests) {
    /** A leading plus sign stands for {@link Request#inTransaction()}. */
    public String names() {
      return requests.stream()
          .map(request -> (fromClient && request.inTransaction() ? "+" : "") + request.label())
          .collect(joining(" & "));
    }

    @Override
    public String toString() {
      return turn + ":" + offset + " " + names();
    }
  }

  final List<Turn> turns = new ArrayList<>();
  final List<String> expected = new ArrayList<>();
  private final String title;

  public Conversation(String title) {
    this.title = title;
  }

  /** There is one name for each {@link #CUT}, as {@link Cut#names()} gives it. */
  public Conversation client(String bytes, String... names) {
    return add(true, bytes, names);
  }

  public Conversation server(String bytes, String... names) {
    return add(false, bytes, names);
  }

  private Conversation add(boolean fromClient, String marked, String... names) {
    Iterator<String> name = List.of(names).iterator();
    String bytes = marked;
    for (int at = bytes.indexOf(CUT); at >= 0; at = bytes.indexOf(CUT)) {
      expected.add(turns.size() + ":" + at + " " + name.next());
      bytes = bytes.replaceFirst(CUT, "");
    }
    assertThat(name).isExhausted();
    turns.add(new Turn(fromClient, bytes));
    return this;
  }

  public List<Cut> play(ExchangeCodec codec) {
    return play(codec, () -> Integer.MAX_VALUE);
  }

  /** Hands the bytes over in pieces, and checks what every call promises. */
  public List<Cut> play(ExchangeCodec codec, IntSupplier pieceSize) {
    List<Cut> cuts = new ArrayList<>();
    for (int turn = 0; turn < turns.size(); turn++) {
      boolean fromClient = turns.get(turn).fromClient();
      ByteBuf all = Unpooled.wrappedBuffer(turns.get(turn).bytes().getBytes(ISO_8859_1));
      while (all.isReadable()) {
        ByteBuf piece = all.readSlice(Math.min(all.readableBytes(), pieceSize.getAsInt()));
        while (piece.isReadable()) {
          int before = piece.readerIndex();
          List<Request> read =
              fromClient
                  ? Stream.ofNullable(codec.readRequest(piece)).toList()
                  : codec.readReply(piece);
          if (read.isEmpty() ? piece.isReadable() : piece.readerIndex() <= before) {
            throw new AssertionError("the codec stopped at no decisive byte in turn " + turn);
          }
          if (!read.isEmpty()) {
            cuts.add(new Cut(fromClient, turn, all.readerIndex() - piece.readableBytes(), read));
          }
        }
      }
    }
    return cuts;
  }

  public List<Request> requests(ExchangeCodec codec) {
    return play(codec).stream().filter(Cut::fromClient).map(cut -> cut.requests().get(0)).toList();
  }

  @Override
  public String toString() {
    return title;
  }
}
