package dev.harrier.harness.wire.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.ThreadMXBean;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.ProtocolContract;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AmqpProtocolTest extends ProtocolContract {
  private static final byte[] PREAMBLE = hex("414d515000000901");

  private BrokerLink link;

  AmqpProtocolTest() {
    super((properties, body) -> body.length - 1);
  }

  @Override
  protected Link open(Endpoint server) {
    link = BrokerLink.open(relay, "consumer-1", List.of(server));
    return link;
  }

  @Override
  protected byte[] request(int number) {
    return join(PREAMBLE, method(1, Method.CONSUME, hex("0000 0171 0174 08 00000000")));
  }

  @Override
  protected boolean understood(int number) {
    return link.subscribed();
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }

  private static byte[] join(byte[]... parts) {
    return ByteBufUtil.getBytes(Unpooled.wrappedBuffer(parts));
  }

  private static byte[] frame(int type, int channel, byte[] payload) {
    ByteBuffer frame = ByteBuffer.allocate(payload.length + 8);
    frame.put((byte) type).putShort((short) channel).putInt(payload.length);
    return frame.put(payload).put(FrameReader.FRAME_END).array();
  }

  private static byte[] method(int channel, int method, byte[] arguments) {
    return frame(1, channel, join(ByteBuffer.allocate(4).putInt(method).array(), arguments));
  }

  /** The method and the content header of a delivery. */
  private static byte[] delivery(int channel, byte[] sizeAndProperties) {
    return join(
        method(channel, Method.DELIVER, hex("0174 0000000000000001 00 00 00")),
        frame(2, channel, join(hex("003c 0000"), sizeAndProperties)));
  }

  private void subscribe() throws Exception {
    up(request(0));
    assertThat(link.subscribed()).isTrue();
  }

  /** Frames of the methods that the relay decodes, with arguments by chance, and then no frames. */
  @Override
  protected byte[] garbage(boolean fromClient) throws IllegalAccessException {
    Field[] methods = Method.class.getDeclaredFields();
    ByteBuf stream = Unpooled.buffer().writeBytes(fromClient ? PREAMBLE : new byte[0]);
    for (int i = random.nextInt(60); i > 0; i--) {
      byte[] payload = noise(random.nextInt(40) == 0 ? random.nextInt(8) : 600);
      int channel = random.nextInt(3);
      stream.writeBytes(
          random.nextInt(10) == 0
              ? frame(new int[] {1, 2, 3, 8}[random.nextInt(4)], channel, payload)
              : method(channel, methods[random.nextInt(methods.length)].getInt(null), payload));
    }
    return ByteBufUtil.getBytes(stream.writeBytes(noise(random.nextInt(20_000))));
  }

  private long bytesAllocatedByTheRelay() {
    var jvm = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    return relay.call(jvm::getCurrentThreadAllocatedBytes);
  }

  @Test
  void whatIsNoFrameIsCalledUnreadable() throws Exception {
    subscribe();

    down(noise(1_000));

    assertThat(link.seen().unreadable()).isPresent();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ffffffff", "7fffffff"})
  void aFrameThatClaimsGigabytesCostsLittleMemory(String size) throws Exception {
    subscribe();
    byte[] endless = join(hex("03 0001" + size), noise(20 << 20));
    long before = bytesAllocatedByTheRelay();

    up(endless);
    down(endless);

    assertThat(bytesAllocatedByTheRelay() - before).isLessThan(10 << 20);
  }

  @Test
  void contentHeadersThatClaimGigabytesCostLittleMemory() throws Exception {
    subscribe();
    long before = bytesAllocatedByTheRelay();

    for (int channel = 1; channel <= 50; channel++) {
      down(delivery(channel, hex("0000000100000000 0000")));
    }
    down(delivery(51, hex("0000000000000001 2000 00000008 0161 53 7ffffff0 61")));

    assertThat(bytesAllocatedByTheRelay() - before).isLessThan(10 << 20);
    assertThat(link.seen().unreadable()).isPresent();
  }

  @Test
  void headersThatNestWithoutEndPassAndAreCalledUnreadable() throws Exception {
    int depth = 20_000;
    ByteBuffer table = ByteBuffer.allocate(7 * depth + 4);
    for (int left = depth; left > 0; left--) {
      table.putInt(7 * left).put(hex("0161 46"));
    }
    subscribe();

    down(delivery(1, join(hex("0000000000000001 2000"), table.array())));

    assertThat(link.seen().unreadable()).isPresent();
  }

  @Test
  void theBrokersAnswerDoesNotHideThatTheClientSpeaksTls() throws Exception {
    SSLEngine tls = SSLContext.getDefault().createSSLEngine();
    tls.setUseClientMode(true);
    ByteBuffer hello = ByteBuffer.allocate(tls.getSession().getPacketBufferSize());
    tls.wrap(ByteBuffer.allocate(0), hello);

    up(Arrays.copyOf(hello.array(), hello.position()));
    down(PREAMBLE);

    assertThat(link.seen().unreadable()).contains("the client speaks TLS");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aChannelErrorHitsOnlyIfTheBrokerIsTheFirstToClose(boolean brokerFirst) throws Exception {
    byte[] close =
        method(1, Method.CHANNEL_CLOSE, join(hex("0196 02"), "no".getBytes(UTF_8), new byte[4]));
    subscribe();

    Future<Optional<FrameFaults.Landed>> landed =
        threads.submit(() -> link.faults().breakChannel(SOON));
    assertThat(server.getInputStream().readNBytes(21)).startsWith(hex("01 0001 0000000d 003c0050"));
    if (!brokerFirst) {
      up(close);
    }
    down(close);

    await().until(landed::isDone);
    assertThat(landed.get().isPresent()).isEqualTo(brokerFirst);
  }
}
