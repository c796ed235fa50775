package dev.harrier.harness.wire.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.wire.amqp.FrameReader.Decision;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameReaderTest {
  private static final byte[] PREAMBLE = {'A', 'M', 'Q', 'P', 0, 0, 9, 1};

  private static final class Seen implements FrameReader.Sink {
    private final List<String> frames = new ArrayList<>();
    private final List<String> complaints = new ArrayList<>();
    private Supplier<Decision> decide = () -> Decision.PASS;

    @Override
    public Decision frame(int type, int channel, ByteBuffer payload, int size) {
      Decision decision = decide.get();
      if (decision != Decision.HOLD) {
        frames.add(type + "/" + channel + "/" + size + "/" + payload.hashCode());
      }
      return decision;
    }

    @Override
    public void unreadable(String why) {
      complaints.add(why);
    }
  }

  private static List<String> writeFrames(Random random, ByteBuf stream) {
    List<String> frames = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      int type = new int[] {1, 2, 3, 8}[random.nextInt(4)];
      int channel = random.nextInt(65_536);
      byte[] payload = new byte[random.nextBoolean() ? random.nextInt(3) : random.nextInt(3_000)];
      random.nextBytes(payload);
      stream
          .writeByte(type)
          .writeShort(channel)
          .writeInt(payload.length)
          .writeBytes(payload)
          .writeByte(0xCE);
      frames.add(
          type + "/" + channel + "/" + payload.length + "/" + ByteBuffer.wrap(payload).hashCode());
    }
    return frames;
  }

  private static ByteBuf feed(ByteBuf stream, Random random, Seen seen) {
    FrameReader reader = new FrameReader(true, seen);
    ByteBuf passed = Unpooled.buffer();
    ByteBuf rest = stream.copy();
    while (rest.isReadable()) {
      ByteBuf piece =
          rest.readSlice(
              Math.min(rest.readableBytes(), 1 + random.nextInt(random.nextBoolean() ? 4 : 5_000)));
      while (piece.isReadable()) {
        passed.writeBytes(piece, reader.scan(piece));
      }
    }
    return passed;
  }

  @Property(tries = 200, seed = "4")
  void findsEveryFrameOnceHoweverItIsSplitOrHeld(@ForAll long seed) {
    Random random = new Random(seed);
    ByteBuf stream = Unpooled.buffer().writeBytes(PREAMBLE);
    List<String> frames = writeFrames(random, stream);
    Seen seen = new Seen();
    seen.decide = () -> Decision.values()[random.nextInt(3)];

    assertThat(feed(stream, random, seen)).isEqualTo(stream);
    assertThat(seen.frames).isEqualTo(frames);
    assertThat(seen.complaints).isEmpty();
  }

  @Property(tries = 200, seed = "5")
  void garbagePassesUnchanged(@ForAll long seed) {
    Random random = new Random(seed);
    ByteBuf stream = Unpooled.buffer().writeBytes(PREAMBLE);
    List<String> frames = writeFrames(random, stream);
    byte[] garbage = new byte[2_000];
    random.nextBytes(garbage);
    garbage[0] |= 0x40;
    stream.writeBytes(garbage);
    Seen seen = new Seen();

    assertThat(feed(stream, random, seen)).isEqualTo(stream);
    assertThat(seen.frames).isEqualTo(frames);
    assertThat(seen.complaints).hasSize(1);
  }

  @Test
  void aHeldFrameLacksOnlyItsLastByte() {
    ByteBuf stream =
        Unpooled.buffer().writeByte(8).writeShort(0).writeInt(0).writeByte(0xCE).writeByte(8);
    Seen seen = new Seen();
    seen.decide = () -> Decision.HOLD;

    assertThat(new FrameReader(false, seen).scan(stream)).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({
    "16030100f1010000, speaks TLS",
    "414d515000010000, speaks AMQP 1.0",
    "414d515003010000, speaks AMQP 1.0 with SASL",
    "414d515001010009, speaks AMQP 0-9",
    "414d51500101000a, speaks another version of AMQP",
    "474554202f204854, does not speak AMQP"
  })
  void namesAProtocolThatItCannotRead(String hex, String expected) {
    Seen seen = new Seen();

    feed(Unpooled.wrappedBuffer(HexFormat.of().parseHex(hex)), new Random(1), seen);

    assertThat(seen.complaints).singleElement().isEqualTo("the client " + expected);
  }
}
