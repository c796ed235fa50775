package dev.harrier.harness.wire.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ConfirmFilterTest {
  private static ByteBuf frame(int type, int first, int length) {
    return Unpooled.buffer()
        .writeByte(type)
        .writeShort(1)
        .writeInt(Integer.BYTES + length)
        .writeInt(first)
        .writeZero(length)
        .writeByte(FrameReader.FRAME_END);
  }

  @Property(tries = 100, seed = "7")
  void onlyConfirmsAreTakenOutHoweverTheBytesAreSplit(@ForAll long seed) {
    Random random = new Random(seed);
    ByteBuf all = Unpooled.buffer();
    ByteBuf expected = Unpooled.buffer();
    int confirms = 0;
    for (int i = 0; i < 30; i++) {
      // A body may well start with the bytes of an ack.
      int type = random.nextBoolean() ? FrameReader.METHOD : FrameReader.BODY;
      int first = random.nextBoolean() ? Method.ACK : Method.DELIVER;
      ByteBuf frame = frame(type, first, random.nextInt(50));
      all.writeBytes(frame.copy());
      if (type == FrameReader.METHOD && first == Method.ACK) {
        confirms++;
      } else {
        expected.writeBytes(frame);
      }
    }
    ConfirmFilter filter = new ConfirmFilter();
    EmbeddedChannel channel = new EmbeddedChannel(filter);

    while (all.isReadable()) {
      channel.writeOutbound(
          all.readRetainedSlice(Math.min(all.readableBytes(), 1 + random.nextInt(40))));
    }
    assertThat(filter.lift()).isEqualTo(confirms);
    channel.writeOutbound(frame(FrameReader.METHOD, Method.ACK, 9));

    ByteBuf passed = Unpooled.buffer();
    channel.outboundMessages().forEach(bytes -> passed.writeBytes((ByteBuf) bytes));
    channel.finishAndReleaseAll();
    assertThat(passed).isEqualTo(expected.writeBytes(frame(FrameReader.METHOD, Method.ACK, 9)));
  }
}
