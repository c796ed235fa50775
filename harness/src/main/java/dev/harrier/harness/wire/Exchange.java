package dev.harrier.harness.wire;

import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.reports.summary.Steps;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One request of an instance with its reply, a publish with its confirm, or a settlement. An {@link
 * ExchangeTap} offers it just before the byte passes without which the peer cannot act. What it
 * says of itself never changes; its other methods are only for the relay's thread.
 */
public final class Exchange {
  public enum Kind {
    REQUEST,
    PUBLISH,
    SETTLEMENT,
    /** The 2xx with which a service accepts a request of the load. */
    RESPONSE;

    /** Whether it tells the sender that the message is the service's responsibility. */
    public boolean settles() {
      return this == SETTLEMENT || this == RESPONSE;
    }
  }

  /**
   * What is the same each time that a handler takes this step.
   *
   * @param replies whether the server answers it
   * @param refusable whether the relay can answer it with an error
   */
  public record Signature(
      String server, String label, Kind kind, boolean replies, boolean refusable) {}

  /** How the relay is to answer in the server's place. */
  public enum Refusal {
    NONE,
    /** The server does not apply the request. */
    BEFORE,
    /** The server applies it. */
    AFTER
  }

  private final String instance;
  private final int connection;

  /** Null for a response, which goes to the harness itself. */
  private final @Nullable Pipe pipe;

  private final Signature signature;
  private final Set<Integer> ids;
  private boolean answered;
  private boolean held;
  private Refusal refusal = Refusal.NONE;

  public Exchange(String instance, Pipe pipe, Signature signature, Set<Integer> ids) {
    this(instance, pipe.number(), pipe, signature, ids);
  }

  /** A response to the load. To hold it is to drop it. */
  public static Exchange response(String instance, int connection, int id) {
    return new Exchange(
        instance,
        connection,
        null,
        new Signature(Steps.Step.CLIENT, "2xx reply", Kind.RESPONSE, false, false),
        Set.of(id));
  }

  private Exchange(
      String instance, int connection, @Nullable Pipe pipe, Signature signature, Set<Integer> ids) {
    this.connection = connection;
    this.instance = instance;
    this.pipe = pipe;
    this.signature = signature;
    this.ids = Collections.unmodifiableSet(new TreeSet<>(ids));
  }

  public String instance() {
    return instance;
  }

  public int connection() {
    return connection;
  }

  public Signature signature() {
    return signature;
  }

  /** The messages that it names, or that an earlier request of its transaction named. */
  public Set<Integer> ids() {
    return ids;
  }

  /** Keeps back the request or reply that is being offered, and all that follows it that way. */
  public void hold() {
    held = true;
    pipe().ifPresent(each -> each.pause(Flow.Pause.STEP, direction()));
  }

  public void release() {
    if (held) {
      held = false;
      pipe().ifPresent(each -> each.resume(Flow.Pause.STEP, direction()));
    }
  }

  public boolean held() {
    return held;
  }

  /** Whether it has gone to the server on a connection that is still open, and has no reply. */
  public boolean awaitsReply() {
    return signature.replies() && !answered && !held && pipe().filter(Pipe::live).isPresent();
  }

  /** Resets its connection. What is held never passes. */
  public void reset() {
    pipe().ifPresent(each -> each.reset("reset by the harness"));
  }

  /** Only while its request is being offered. */
  public void refuse(Refusal how) {
    refusal = how;
  }

  public Refusal refusal() {
    return refusal;
  }

  void markAnswered() {
    answered = true;
  }

  private ToxicProxy.Direction direction() {
    return answered ? ToxicProxy.Direction.DOWN : ToxicProxy.Direction.UP;
  }

  private Optional<Pipe> pipe() {
    return Optional.ofNullable(pipe);
  }
}
