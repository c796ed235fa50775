package dev.harrier.harness.codec.resp;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.RequestText;
import dev.harrier.harness.codec.Unanswered;
import io.netty.buffer.ByteBuf;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Redis. The last byte of a command or a reply is its decisive one. All from {@code MULTI} to
 * {@code EXEC} is one request, since the server applies nothing before {@code EXEC}.
 */
public final class RespCodec implements ExchangeCodec {
  private static final Pattern VERB = Pattern.compile("[A-Z][A-Z0-9_.-]{0,39}");
  private static final String EXEC = "; EXEC";

  /** A command that awaits its reply. */
  private record Sent(String verb, long arguments, @Nullable Request request) {}

  /** The commands since {@code MULTI}. A label is there once, whatever the size of a batch. */
  private record Queued(Set<String> labels, RequestText text) {}

  private final CommandLabels labels;
  private final ValueReader commands = new ValueReader(true);
  private final ValueReader replies = new ValueReader(false);
  private final Deque<Sent> unanswered = new ArrayDeque<>();
  private final Subscriptions subscriptions = new Subscriptions();
  private @Nullable Queued queued;
  private boolean watching;
  private long confirmations;

  public RespCodec(Labels labels) {
    this.labels = new CommandLabels(labels);
  }

  @Override
  public @Nullable Request readRequest(ByteBuf bytes) {
    for (Value command = commands.read(bytes); command != null; command = commands.read(bytes)) {
      if (command.wordCount() == 0) {
        continue; // The server does not answer an empty command.
      }
      String verb = command.keyword(0);
      if (!VERB.matcher(verb).matches()) {
        throw new IllegalArgumentException("not a Redis command");
      }
      if (stopsReplies(verb, command)) {
        throw new IllegalStateException("replies no longer pair with commands");
      }
      Request request = requestOf(verb, command);
      Unanswered.add(unanswered, new Sent(verb, command.wordCount() - 1, request));
      if (request != null) {
        return request;
      }
    }
    return null;
  }

  private static boolean stopsReplies(String verb, Value command) {
    return switch (verb) {
      case "MONITOR", "SYNC", "PSYNC" -> true;
      case "CLIENT" -> command.keyword(1).equals("REPLY") && !command.keyword(2).equals("ON");
      default -> false;
    };
  }

  private @Nullable Request requestOf(String verb, Value command) {
    Queued open = queued;
    boolean watched = watching;
    if (verb.equals("RESET") || (open != null && (verb.equals("EXEC") || verb.equals("DISCARD")))) {
      queued = null;
      watching = false;
      return open != null && verb.equals("EXEC") ? transaction(open, watched) : null;
    }
    if (verb.equals("MULTI")) {
      queued = open != null ? open : new Queued(new LinkedHashSet<>(), new RequestText());
      return null;
    }
    if (open == null && (verb.equals("WATCH") || verb.equals("UNWATCH"))) {
      watching = verb.equals("WATCH");
    }
    if (CommandLabels.isHousekeeping(verb) || Subscriptions.isChangedBy(verb)) {
      return null;
    }
    if (open == null) {
      return new Request(labels.of(command), command.text(), watched);
    }
    if (open.labels().size() < Labels.LONGEST) {
      open.labels().add(labels.of(command));
    }
    open.text().add(command.text());
    return null;
  }

  private static @Nullable Request transaction(Queued commands, boolean watched) {
    if (commands.labels().isEmpty()) {
      return null;
    }
    String start = "MULTI " + String.join("; ", commands.labels());
    String label = Labels.shorten(start, Labels.LONGEST - EXEC.length()) + EXEC;
    return new Request(label, commands.text().toString(), watched);
  }

  @Override
  public List<Request> readReply(ByteBuf bytes) {
    for (Value value = replies.read(bytes); value != null; value = replies.read(bytes)) {
      Sent oldest = unanswered.peekFirst();
      if (subscriptions.isPush(value, oldest == null ? "" : oldest.verb())) {
        readPush(value, oldest);
      } else if (oldest != null) {
        unanswered.removeFirst();
        if (oldest.verb().equals("RESET")) {
          subscriptions.clear();
        }
        if (oldest.request() != null) {
          return List.of(oldest.request());
        }
      } else if (!value.isError()) {
        // An error may come unasked, as when the server has too many clients.
        throw new IllegalStateException("a reply to no command");
      }
    }
    return List.of();
  }

  /** A subscription is confirmed once for each channel, and has no other reply. */
  private void readPush(Value push, @Nullable Sent oldest) {
    if (!Subscriptions.isChangedBy(push.keyword(0))) {
      return;
    }
    long left = subscriptions.confirm(push);
    if (oldest != null && oldest.verb().equals(push.keyword(0))) {
      confirmations++;
      if (oldest.arguments() == 0 ? left == 0 : confirmations == oldest.arguments()) {
        unanswered.removeFirst();
        confirmations = 0;
      }
    }
  }
}
