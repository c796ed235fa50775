package dev.harrier.harness.codec.postgres;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.postgres.MessageReader.Message;
import io.netty.buffer.ByteBuf;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL. A request is a Query or an Execute, and its last byte is decisive. For a COPY from
 * the client, that is the last byte of CopyDone.
 *
 * <p>A reply's decisive byte is the last of CommandComplete or ErrorResponse, since a client may
 * act before ReadyForQuery. The server commits a Query before it completes the last statement. It
 * commits an Execute at the next Sync, and sends the reply only then, unless the client asks with
 * Flush or the replies fill the server's buffer.
 */
public final class PostgresCodec implements ExchangeCodec {
  private static final int PROTOCOL_MAJOR = 3;
  private static final int CANCEL_REQUEST = 80_877_102;
  private static final int SSL_REQUEST = 80_877_103;
  private static final int GSS_REQUEST = 80_877_104;

  private final MessageReader client = new MessageReader("BCDEFHPQSXcdfp", Request.MOST_TEXT);
  private final MessageReader server = new MessageReader("123ACDEGHIKNRSTVWZcdnstv", 1);
  private final Session session;
  private boolean started;
  private boolean encryptionAsked;

  public PostgresCodec(Labels labels) {
    session = new Session(labels);
  }

  @Override
  public @Nullable Request readRequest(ByteBuf bytes) {
    while (true) {
      Message message = client.read(bytes, !started);
      if (message == null) {
        return null;
      }
      if (!started) {
        start(message.body().readInt());
        continue;
      }
      Request request = session.fromClient(message);
      if (request != null) {
        return request;
      }
    }
  }

  private void start(int code) {
    if (code == SSL_REQUEST || code == GSS_REQUEST) {
      encryptionAsked = true;
    } else if (code >>> Short.SIZE == PROTOCOL_MAJOR) {
      started = true;
    } else if (code != CANCEL_REQUEST) {
      throw new IllegalArgumentException("not version 3 of PostgreSQL's protocol");
    }
  }

  @Override
  public List<Request> readReply(ByteBuf bytes) {
    if (encryptionAsked && bytes.isReadable()) {
      if (bytes.readByte() != 'N') {
        throw new IllegalStateException("the connection is encrypted");
      }
      encryptionAsked = false;
    }
    while (true) {
      Message message = server.read(bytes, false);
      if (message == null) {
        return List.of();
      }
      List<Request> answered = session.fromServer(message);
      if (!answered.isEmpty()) {
        return answered;
      }
    }
  }
}
