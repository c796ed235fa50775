package dev.harrier.harness.codec.postgres;

import dev.harrier.harness.codec.Request;
import dev.harrier.harness.codec.Unanswered;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the server's messages with the Query, Execute and Sync messages that they answer. */
final class Replies {
  enum Kind {
    QUERY,
    EXECUTE,
    SYNC
  }

  /** One message that awaits its reply. */
  static final class Sent {
    private final Kind kind;
    private int statementsLeft;
    private @Nullable Request request;
    private boolean answered;

    private Sent(Kind kind, int statements) {
      this.kind = kind;
      this.statementsLeft = statements;
    }

    /** Makes the reply to this message the reply to the request, which it returns. */
    Request carry(Request carried) {
      request = carried;
      return carried;
    }

    boolean isAnswered() {
      return answered;
    }

    private List<Request> answer() {
      boolean first = !answered;
      answered = true;
      return first && request != null ? List.of(request) : List.of();
    }
  }

  /** For a Query that only ReadyForQuery or an error is known to end. */
  static final int UNCOUNTED = Integer.MAX_VALUE;

  private final Deque<Sent> unanswered = new ArrayDeque<>();
  private boolean skippingToSync;

  Sent expect(Kind kind, int statements) {
    Sent sent = new Sent(kind, statements);
    Unanswered.add(unanswered, sent);
    return sent;
  }

  boolean isEmpty() {
    return unanswered.isEmpty();
  }

  boolean isSkippingToSync() {
    return skippingToSync;
  }

  /** The server ignores a Sync that it reads while it waits for the rows of a COPY. */
  void forgetTrailingSyncs() {
    while (!unanswered.isEmpty() && unanswered.getLast().kind == Kind.SYNC) {
      unanswered.removeLast();
    }
  }

  /** A statement has completed, was empty, or has given as many rows as were asked for. */
  List<Request> completed() {
    Sent oldest = unanswered.peekFirst();
    if (oldest == null || oldest.kind == Kind.SYNC) {
      throw new IllegalStateException("a reply to no statement");
    }
    if (oldest.kind == Kind.EXECUTE) {
      unanswered.removeFirst();
    }
    return --oldest.statementsLeft <= 0 ? oldest.answer() : List.of();
  }

  /** An error ends a Query. In the extended protocol it voids all up to the next Sync. */
  List<Request> failed() {
    Sent oldest = unanswered.peekFirst();
    if (oldest != null && oldest.kind != Kind.EXECUTE) {
      return oldest.answer();
    }
    skippingToSync = true;
    List<Request> voided = new ArrayList<>();
    while (!unanswered.isEmpty() && unanswered.getFirst().kind != Kind.SYNC) {
      voided.addAll(unanswered.removeFirst().answer());
    }
    return voided;
  }

  /** ReadyForQuery ends a Query or a Sync, and with it all that was sent before. */
  List<Request> ready() {
    List<Request> ended = new ArrayList<>();
    while (!unanswered.isEmpty()) {
      Sent oldest = unanswered.removeFirst();
      ended.addAll(oldest.answer());
      if (oldest.kind == Kind.SYNC || (oldest.kind == Kind.QUERY && !skippingToSync)) {
        break;
      }
    }
    skippingToSync = false;
    return ended;
  }
}
