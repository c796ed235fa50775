package dev.harrier.harness.load;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.subject.IngressSpec;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.ServedRequests;
import dev.harrier.reports.format.Words;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpStatusClass;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Offers each message as one request, to each listening instance in turn, as a load balancer does.
 * A 2xx confirms it. Any other status proves nothing, and a timeout or a reset leaves it unknown.
 * Its state lives on the relay's thread, so a fault knows exactly which replies have come.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each task reports its own end.
public final class HttpIngress implements Ingress {
  private static final int WINDOW = 5_000;

  /** An instance that has stopped answering must not take up the whole load. */
  private static final int MOST_FOR_AN_INSTANCE = 128;

  private static final long RETRY_MILLIS = 5;

  private record Offer(int id, FullHttpRequest request) {}

  private static final class Server {
    private final ServedRequests requests;
    private final Deque<HttpConnection> idle = new ArrayDeque<>();
    private int busy;

    private Server(ServedRequests requests) {
      this.requests = requests;
    }
  }

  private final Relay relay;
  private final HttpRequests requests;
  private final Deque<Server> servers = new ArrayDeque<>();
  private final Deque<Offer> waiting = new ArrayDeque<>();
  private final Semaphore window = new Semaphore(WINDOW);
  private final AtomicInteger unanswered = new AtomicInteger();

  /** How many requests ended with each status other than a 2xx. */
  private final Map<Integer, Long> failures = new TreeMap<>();

  private volatile Answers answers = (id, answer) -> {};
  private volatile boolean closed;
  private boolean retrying;

  public HttpIngress(
      IngressSpec.Http spec, List<ServedRequests> instances, Relay relay, MessageCodec messages) {
    this.relay = relay;
    this.requests = new HttpRequests(spec, messages);
    instances.forEach(each -> servers.add(new Server(each)));
  }

  @Override
  public void reportTo(Answers listener) {
    answers = listener;
  }

  /** Connections are opened as requests need them. */
  @Override
  public void connect() {}

  @Override
  public boolean awaitRoom() throws InterruptedException {
    while (!closed) {
      if (window.tryAcquire(100, TimeUnit.MILLISECONDS)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void offer(int id, int input, Message message) {
    var offer = new Offer(id, requests.of(id, message));
    unanswered.incrementAndGet();
    relay
        .thread()
        .execute(
            () -> {
              waiting.add(offer);
              dispatch();
            });
  }

  @Override
  public void flush() {}

  @Override
  public boolean awaitsAnswers() {
    return !closed && unanswered.get() > 0;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      relay.run(this::noteFailures);
    }
  }

  private void dispatch() {
    for (int passedOver = 0; !closed && !waiting.isEmpty() && passedOver < servers.size(); ) {
      Server server = servers.remove();
      servers.add(server);
      boolean free = server.requests.listening() && server.busy < MOST_FOR_AN_INSTANCE;
      passedOver = free ? 0 : passedOver + 1;
      if (free) {
        server.busy++;
        sendTo(server, waiting.remove());
      }
    }
    if (!closed && !waiting.isEmpty() && !retrying) {
      retrying = true;
      relay
          .thread()
          .schedule(
              () -> {
                retrying = false;
                dispatch();
              },
              RETRY_MILLIS,
              TimeUnit.MILLISECONDS);
    }
  }

  /** A refused connection has carried nothing, so its request may go to another instance. */
  private void sendTo(Server server, Offer offer) {
    if (!server.idle.isEmpty()) {
      write(server, server.idle.pop(), offer);
      return;
    }
    ChannelFuture connecting = relay.connect(server.requests.address(), new HttpClientCodec());
    connecting.addListener(
        done -> {
          if (done.isSuccess()) {
            var connection = new HttpConnection(connecting.channel(), server.idle);
            connecting.channel().pipeline().addLast(connection);
            write(server, connection, offer);
          } else {
            server.busy--;
            server.requests.connectionRefused();
            waiting.addFirst(offer);
            dispatch();
          }
        });
  }

  private void write(Server server, HttpConnection connection, Offer offer) {
    ServedRequests.Request served = server.requests.began(offer.id());
    connection.send(
        HttpRequests.address(offer.request(), server.requests.address()),
        requests.spec().timeout(),
        status -> ended(server, offer.id(), served, status));
    server.requests.written();
  }

  private void ended(Server server, int id, ServedRequests.Request served, int status) {
    boolean success = HttpStatusClass.SUCCESS.contains(status);
    if (success && server.requests.accepted(served)) {
      answers.answered(id, Answer.CONFIRMED);
    } else {
      server.requests.failed(served);
      failures.merge(success ? HttpConnection.NO_REPLY : status, 1L, Long::sum);
      if (!success && status != HttpConnection.NO_REPLY) {
        answers.answered(id, Answer.NACKED);
      }
    }
    server.busy--;
    unanswered.decrementAndGet();
    window.release();
    if (!waiting.isEmpty()) {
      relay.thread().execute(this::dispatch); // By then its connection may be free again.
    }
  }

  private void noteFailures() {
    List<String> counts =
        failures.entrySet().stream()
            .map(
                each ->
                    Words.number(each.getValue())
                        + " got "
                        + (each.getKey() == HttpConnection.NO_REPLY
                            ? "no reply"
                            : "status " + each.getKey()))
            .toList();
    if (!counts.isEmpty()) {
      relay
          .recorder()
          .event(
              new Event.Note(
                  "Of the requests, "
                      + Words.list(counts)
                      + ". The service promised nothing for these."));
    }
  }
}
