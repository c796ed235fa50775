package dev.harrier.harness.wire.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.login.Login;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Rewrites the login and the vhost with which a client opens a connection. The run's sandbox so
 * keeps its own names, even on a broker where those of the service exist.
 *
 * @param external whether a client has shown a certificate, and may give that as its login
 */
public record AmqpLogin(Login login, boolean external) implements Consumer<Pipe> {
  private static final int ARGUMENTS = FrameReader.HEADER_BYTES + Integer.BYTES;

  @Override
  public void accept(Pipe pipe) {
    pipe.filterToServer(
        new FrameFilter(ProtocolHeader.HEADER_BYTES) {
          @Override
          void filter(ByteBuf frame, ByteBuf passing) {
            if (isMethod(frame, Method.START_OK)) {
              rewrite(frame, passing, AmqpLogin.this::startOk);
            } else if (isMethod(frame, Method.OPEN)) {
              rewrite(frame, passing, AmqpLogin.this::open);
              finish();
            } else {
              passing.writeBytes(frame);
            }
          }
        });
    if (external) {
      pipe.filterToClient(
          new FrameFilter(0) {
            @Override
            void filter(ByteBuf frame, ByteBuf passing) {
              if (isMethod(frame, Method.START)) {
                rewrite(frame, passing, AmqpLogin::offerExternal);
              } else {
                passing.writeBytes(frame);
              }
              finish();
            }
          });
    }
  }

  /** Reads a method's first arguments, and writes what is to take their place. */
  private interface Edit {
    void apply(ByteBuf arguments, ByteBuf edited);
  }

  /** A frame that cannot be read passes, for the peer to refuse. */
  private static void rewrite(ByteBuf frame, ByteBuf passing, Edit edit) {
    ByteBuf rest = frame.slice();
    ByteBuf edited = Unpooled.buffer().writeBytes(rest, ARGUMENTS);
    try {
      edit.apply(rest, edited);
      edited.writeBytes(rest).setInt(3, edited.readableBytes() - FrameReader.HEADER_BYTES - 1);
      passing.writeBytes(edited);
    } catch (IndexOutOfBoundsException | IllegalArgumentException malformed) {
      passing.writeBytes(frame);
    }
  }

  private static void offerExternal(ByteBuf arguments, ByteBuf edited) {
    edited.writeBytes(arguments, 2); // The protocol's version.
    copyTable(arguments, edited);
    writeLong(edited, longText(arguments) + " EXTERNAL");
  }

  private void startOk(ByteBuf arguments, ByteBuf edited) {
    copyTable(arguments, edited);
    String mechanism = shortText(arguments);
    String password = passwordFor(mechanism, arguments.readSlice(arguments.readInt()));
    writeShort(edited, "PLAIN");
    writeLong(edited, "\0" + login.user().real().get() + "\0" + password);
  }

  private String passwordFor(String mechanism, ByteBuf response) {
    if (mechanism.equals("PLAIN")) {
      String[] parts = response.toString(UTF_8).split("\0", 3);
      return login.passwordFor(parts[1], parts[2]);
    }
    if (mechanism.equals("AMQPLAIN")) {
      Map<String, String> fields = new HashMap<>();
      while (response.isReadable()) {
        fields.put(shortText(response), longText(response.skipBytes(1)));
      }
      return login.passwordFor(
          fields.getOrDefault("LOGIN", ""), fields.getOrDefault("PASSWORD", ""));
    }
    return external && mechanism.equals("EXTERNAL")
        ? login.password().real().get()
        : login.passwordFor("", "");
  }

  private void open(ByteBuf arguments, ByteBuf edited) {
    writeShort(edited, login.space().forServer(shortText(arguments)));
  }

  private static void copyTable(ByteBuf from, ByteBuf to) {
    to.writeBytes(from.readSlice(Integer.BYTES + from.getInt(from.readerIndex())));
  }

  private static String shortText(ByteBuf bytes) {
    return bytes.readSlice(bytes.readUnsignedByte()).toString(UTF_8);
  }

  private static String longText(ByteBuf bytes) {
    return bytes.readSlice(bytes.readInt()).toString(UTF_8);
  }

  private static void writeShort(ByteBuf to, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    to.writeByte(bytes.length).writeBytes(bytes);
  }

  private static void writeLong(ByteBuf to, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    to.writeInt(bytes.length).writeBytes(bytes);
  }
}
