package dev.harrier.harness.wire.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Logs in to Redis and selects the run's database before a client's first command, since a client
 * may do neither. The client's own AUTH, HELLO and SELECT are rewritten.
 */
final class RedisLogin extends LoginHandler {
  private static final List<String> REWRITTEN = List.of("AUTH", "HELLO", "SELECT");
  private static final String DEFAULT_USER = "default";

  private final Login login;
  private int ownReplies = 2;

  RedisLogin(Login login) {
    this.login = login;
    send(List.of("AUTH", login.password().real().get()));
    send(List.of("SELECT", login.space().real().get()));
  }

  @Override
  boolean takeFromServer(ByteBuf bytes) {
    if (ownReplies == 0) {
      toClient.writeBytes(bytes);
      return true;
    }
    boolean whole = line(bytes) != null;
    ownReplies -= whole ? 1 : 0;
    return whole;
  }

  @Override
  boolean takeFromClient(ByteBuf bytes) {
    ByteBuf unread = bytes.slice();
    List<String> words = command(unread);
    if (words == null) {
      return false;
    }
    ByteBuf original = bytes.readSlice(unread.readerIndex());
    if (words.size() > 1 && isRewritten(words.get(0))) {
      send(rewritten(words));
    } else {
      toServer.writeBytes(original);
    }
    return true;
  }

  private List<String> rewritten(List<String> words) {
    String last = words.get(words.size() - 1);
    if (words.get(0).equalsIgnoreCase("SELECT")) {
      return List.of("SELECT", login.space().forServer(last));
    }
    if (words.get(0).equalsIgnoreCase("AUTH")) {
      return List.of(
          "AUTH", login.passwordFor(words.size() > 2 ? words.get(1) : DEFAULT_USER, last));
    }
    for (int i = 2; i + 2 < words.size(); i++) {
      if (words.get(i).equalsIgnoreCase("AUTH")) {
        words.set(i + 2, login.passwordFor(words.get(i + 1), words.get(i + 2)));
        words.set(i + 1, DEFAULT_USER);
        break;
      }
    }
    return words;
  }

  private void send(List<String> words) {
    toServer.writeCharSequence("*" + words.size() + "\r\n", UTF_8);
    for (String word : words) {
      toServer.writeCharSequence("$" + word.getBytes(UTF_8).length + "\r\n" + word + "\r\n", UTF_8);
    }
  }

  /** Null if not all of it is here. Of a command that passes as it is, only the name is kept. */
  private static @Nullable List<String> command(ByteBuf bytes) {
    String head = line(bytes);
    if (head == null) {
      return null;
    }
    if (!head.startsWith("*")) {
      return new ArrayList<>(List.of(head.split("\\s+", -1)));
    }
    List<String> words = new ArrayList<>();
    for (int left = Integer.parseInt(head.substring(1)); left > 0; left--) {
      String size = line(bytes);
      int length = size == null ? 0 : Integer.parseInt(size.substring(1));
      if (size == null || bytes.readableBytes() < length + 2L) {
        return null;
      }
      if (words.isEmpty() || isRewritten(words.get(0))) {
        words.add(bytes.toString(bytes.readerIndex(), length, UTF_8));
      }
      bytes.skipBytes(length + 2);
    }
    return words;
  }

  private static boolean isRewritten(String command) {
    return REWRITTEN.contains(command.toUpperCase(Locale.ROOT));
  }

  private static @Nullable String line(ByteBuf bytes) {
    int length = bytes.bytesBefore((byte) '\n');
    return length < 0 ? null : bytes.readCharSequence(length + 1, UTF_8).toString().strip();
  }
}
