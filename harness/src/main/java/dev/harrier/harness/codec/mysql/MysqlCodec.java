package dev.harrier.harness.codec.mysql;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.mysql.PacketReader.Packet;
import io.netty.buffer.ByteBuf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MySQL's protocol, as MariaDB speaks it. A request is a query or a run of a prepared statement,
 * and its last byte is decisive.
 *
 * <p>A reply's decisive byte is the last of its last result, since only then has the server run
 * every statement. A client that streams rows, or sends several statements at once, can read the
 * earlier parts without it.
 */
public final class MysqlCodec implements ExchangeCodec {
  /** Enough for a greeting, which is the longest packet of the server's that is looked into. */
  private static final int MOST_REPLY = 256;

  private final Labels labels;
  private final PacketReader client = new PacketReader(Request.MOST_TEXT);
  private final PacketReader server = new PacketReader(MOST_REPLY);
  private @Nullable Capabilities offered;
  private @Nullable Session session;

  public MysqlCodec(Labels labels) {
    this.labels = labels;
  }

  @Override
  public @Nullable Request readRequest(ByteBuf bytes) {
    while (bytes.isReadable()) {
      if (offered == null) {
        throw new IllegalArgumentException("the client spoke before the server's greeting");
      }
      Packet packet = client.read(bytes);
      if (packet == null) {
        break;
      }
      if (session == null) {
        session = new Session(labels, offered.agreedIn(packet.body()));
        continue;
      }
      Request request = session.fromClient(packet);
      if (request != null) {
        return request;
      }
    }
    return null;
  }

  @Override
  public List<Request> readReply(ByteBuf bytes) {
    for (Packet packet = server.read(bytes); packet != null; packet = server.read(bytes)) {
      if (session != null) {
        Request answered = session.fromServer(packet);
        if (answered != null) {
          return List.of(answered);
        }
      } else if (packet.type() != Reply.ERROR) {
        offered = Capabilities.ofGreeting(packet.body());
      }
    }
    return List.of();
  }
}
