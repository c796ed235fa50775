package dev.harrier.harness.codec.mongodb;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.Unanswered;
import dev.harrier.harness.codec.mongodb.MessageReader.Message;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * MongoDB's wire protocol. A request is a command, and the last byte of a message is decisive.
 *
 * <p>An unacknowledged write gets no reply. The server runs a connection's commands in order, so
 * the next reply on that connection stands for it.
 */
public final class MongoCodec implements ExchangeCodec {
  /** What drivers send by themselves, and the further pages of a result. In lower case. */
  private static final Set<String> NO_STEPS =
      Set.of(
          "hello",
          "ismaster",
          "ping",
          "buildinfo",
          "saslstart",
          "saslcontinue",
          "authenticate",
          "getnonce",
          "logout",
          "endsessions",
          "refreshsessions",
          "getmore",
          "killcursors");

  private static final Pattern NAME = Pattern.compile("[A-Za-z_]{1,40}");

  /** A message whose reply has not ended, with the step that it is, if it is one. */
  private record Sent(int id, boolean wantsReply, @Nullable Request request) {}

  private final Labels labels;
  private final MessageReader client = new MessageReader(true, Request.MOST_TEXT);
  private final MessageReader server = new MessageReader(false, 0);
  private final Deque<Sent> unanswered = new ArrayDeque<>();

  /** That of the last step. A transaction belongs to a session, which may change connections. */
  private String transaction = "";

  public MongoCodec(Labels labels) {
    this.labels = labels;
  }

  @Override
  public @Nullable Request readRequest(ByteBuf bytes) {
    for (Message message = client.read(bytes); message != null; message = client.read(bytes)) {
      Request request = message.legacy() ? null : stepOf(new Command(message.sections()));
      if (request != null || !message.moreToCome()) {
        Unanswered.add(unanswered, new Sent(message.id(), !message.moreToCome(), request));
      }
      if (request != null) {
        return request;
      }
    }
    return null;
  }

  private @Nullable Request stepOf(Command command) {
    if (NO_STEPS.contains(command.name().toLowerCase(Locale.ROOT))) {
      return null;
    }
    String name = NAME.matcher(command.name()).matches() ? command.name() : "command";
    String label = (name + " " + labels.mask(command.collection())).strip();
    boolean goesOn = !transaction.isEmpty() && transaction.equals(command.transaction());
    transaction = command.transaction();
    return new Request(Labels.shorten(label, Labels.LONGEST), command.text(), goesOn);
  }

  @Override
  public List<Request> readReply(ByteBuf bytes) {
    for (Message reply = server.read(bytes); reply != null; reply = server.read(bytes)) {
      List<Request> answered = answeredBy(reply);
      if (!answered.isEmpty()) {
        return answered;
      }
    }
    return List.of();
  }

  private List<Request> answeredBy(Message reply) {
    List<Request> answered = new ArrayList<>();
    Sent sent = unanswered.pollFirst();
    for (; sent != null && !sent.wantsReply(); sent = unanswered.pollFirst()) {
      answered.add(sent.request());
    }
    if (sent == null || sent.id() != reply.responseTo()) {
      throw new IllegalArgumentException("a reply to no request");
    }
    if (sent.request() != null) {
      answered.add(0, sent.request());
    }
    if (reply.moreToCome()) {
      // As in a streaming hello or an exhaust cursor, where each reply responds to the one before.
      unanswered.addFirst(new Sent(reply.id(), true, null));
    }
    return answered;
  }
}
