package dev.harrier.harness.wire.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Logs in to PostgreSQL on a client's behalf. A proof of the password cannot be rewritten, so the
 * client is asked for the password itself, unless an empty one would do.
 */
final class PostgresLogin extends LoginHandler {
  private static final int PROTOCOL_MAJOR = 3;
  private static final int SSL_REQUEST = 80_877_103;
  private static final int GSS_REQUEST = 80_877_104;
  // The kinds of an authentication message.
  private static final int CLEARTEXT = 3;
  private static final int SASL = 10;
  private static final int SASL_CONTINUE = 11;
  private static final int SASL_FINAL = 12;
  private static final int TYPE_AND_LENGTH = 5;

  private final Login login;
  private final Map<List<String>, byte[]> keys;
  private @Nullable String user;
  private @Nullable Scram scram;
  private boolean askedForPassword;
  private boolean finished;

  PostgresLogin(Login login, Map<List<String>, byte[]> keys) {
    this.login = login;
    this.keys = keys;
  }

  @Override
  boolean takeFromClient(ByteBuf bytes) {
    if (user != null && !askedForPassword) {
      toServer.writeBytes(bytes);
      return true;
    }
    ByteBuf message = next(bytes, user == null ? 0 : 1);
    if (message != null && user == null) {
      start(message);
    } else if (message != null) {
      askedForPassword = false;
      authenticate(texts(message.skipBytes(TYPE_AND_LENGTH))[0]);
    }
    return message != null;
  }

  @Override
  boolean takeFromServer(ByteBuf bytes) {
    if (finished) {
      toClient.writeBytes(bytes);
      return true;
    }
    ByteBuf message = next(bytes, 1);
    if (message == null) {
      return false;
    }
    switch (message.getByte(0) == 'R' ? message.getInt(TYPE_AND_LENGTH) : -1) {
      case SASL -> {
        askedForPassword = !login.password().builtIn().test("");
        if (askedForPassword) {
          toClient.writeByte('R').writeInt(2 * Integer.BYTES).writeInt(CLEARTEXT);
        } else {
          authenticate("");
        }
      }
      case SASL_CONTINUE -> {
        String challenge = message.skipBytes(TYPE_AND_LENGTH + Integer.BYTES).toString(UTF_8);
        respond(Unpooled.copiedBuffer(requireNonNull(scram).answer(challenge), UTF_8));
      }
      case SASL_FINAL -> finished = true;
      default -> toClient.writeBytes(message);
    }
    return true;
  }

  private void start(ByteBuf message) {
    int code = message.getInt(Integer.BYTES);
    if (code == SSL_REQUEST || code == GSS_REQUEST) {
      toClient.writeByte('N');
      return;
    }
    if (code >>> Short.SIZE != PROTOCOL_MAJOR) {
      toServer.writeBytes(message);
      return;
    }
    String[] texts = texts(message.skipBytes(2 * Integer.BYTES));
    Map<String, String> parameters = new LinkedHashMap<>();
    for (int i = 0; !texts[i].isEmpty(); i += 2) {
      parameters.put(texts[i], texts[i + 1]);
    }
    user = parameters.getOrDefault("user", "");
    parameters.put("database", login.space().forServer(parameters.getOrDefault("database", user)));
    parameters.put("user", login.user().real().get());
    var text = new StringBuilder();
    parameters.forEach((name, value) -> text.append(name).append('\0').append(value).append('\0'));
    byte[] body = text.append('\0').toString().getBytes(UTF_8);
    toServer.writeInt(2 * Integer.BYTES + body.length).writeInt(code).writeBytes(body);
  }

  private void authenticate(String password) {
    scram = new Scram(login.passwordFor(requireNonNull(user), password), keys);
    byte[] first = scram.first().getBytes(UTF_8);
    respond(
        Unpooled.buffer()
            .writeBytes((Scram.MECHANISM + '\0').getBytes(UTF_8))
            .writeInt(first.length)
            .writeBytes(first));
  }

  private void respond(ByteBuf body) {
    toServer.writeByte('p').writeInt(Integer.BYTES + body.readableBytes()).writeBytes(body);
  }

  private static String[] texts(ByteBuf bytes) {
    return bytes.toString(UTF_8).split("\0", -1);
  }

  /** The next whole message, whose length comes after so many bytes. */
  private static @Nullable ByteBuf next(ByteBuf bytes, int typeBytes) {
    if (bytes.readableBytes() < typeBytes + Integer.BYTES) {
      return null;
    }
    int length = typeBytes + bytes.getInt(bytes.readerIndex() + typeBytes);
    return length > bytes.readableBytes() ? null : bytes.readSlice(length);
  }
}
