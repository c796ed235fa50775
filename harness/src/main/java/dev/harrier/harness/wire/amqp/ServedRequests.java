package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.wire.Exchange;
import dev.harrier.harness.wire.PortWatch;
import dev.harrier.harness.wire.Relay;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The requests of the load that one instance has. Each counts as a delivery, and its 2xx as an ack,
 * so that faults aim at a producer and time its recovery as they do for a consumer. Confined to the
 * relay's thread.
 */
public final class ServedRequests {
  /** One attempt, which is equal only to itself. */
  public static final class Request {
    private final int id;
    private final int connection;
    private final long beganMicros;

    private Request(int id, int connection, long beganMicros) {
      this.id = id;
      this.connection = connection;
      this.beganMicros = beganMicros;
    }
  }

  private final Relay relay;
  private final String instance;
  private final AmqpProtocol work;
  private final InetSocketAddress address;
  private final PortWatch port;
  private final Set<Request> open = new LinkedHashSet<>();

  /** The running process's number in the ledger; 0 until it has accepted a connection. */
  private int connection;

  private long lastBeganMicros = Long.MIN_VALUE;

  ServedRequests(Relay relay, String instance, AmqpProtocol work, InetSocketAddress address) {
    this.relay = relay;
    this.instance = instance;
    this.work = work;
    this.address = address;
    this.port = new PortWatch(relay, address, this::opened);
  }

  public InetSocketAddress address() {
    return address;
  }

  public boolean listening() {
    return port.isOpen();
  }

  public void connectionRefused() {
    port.closed();
  }

  /** Call just before its first byte is written. */
  public Request began(int id) {
    lastBeganMicros = relay.recorder().nowMicros();
    var request = new Request(id, connection, lastBeganMicros);
    open.add(request);
    relay.recorder().delivered(id, connection, false);
    work.delivered(id, false);
    return request;
  }

  /** It has been written, so a fault that waits for work in flight may strike. */
  public void written() {
    work.passed(Frame.DELIVER);
  }

  /** Takes a 2xx, and tells whether it reaches the client. A fault may keep it back. */
  public boolean accepted(Request request) {
    if (!open.contains(request)) {
      return false;
    }
    boolean withheld = work.withholdAck();
    if (!open.remove(request)) {
      return false;
    }
    Exchange response = Exchange.response(instance, request.connection, request.id);
    if (!withheld) {
      relay.tap().request(response);
    }
    if (withheld || response.held()) {
      recordFailure(request);
      return false;
    }
    relay.recorder().settled(request.id, request.connection, Settlement.ACKED, request.beganMicros);
    work.completed(request.id, Settlement.ACKED, request.beganMicros);
    work.passed(Frame.ACK);
    return true;
  }

  /** It got an error, or can get no reply. */
  public void failed(Request request) {
    if (open.remove(request)) {
      recordFailure(request);
    }
  }

  /** The process is gone, or as good as gone: no reply that it still sends counts. */
  void abandon() {
    List.copyOf(open).forEach(this::failed);
    port.closed();
  }

  void processStarts() {
    connection = 0;
    abandon();
  }

  /** Whether the running process has accepted a connection, even if it has stopped since. */
  boolean hasListened() {
    return connection != 0;
  }

  Stream<Integer> openIds() {
    return open.stream().map(request -> request.id);
  }

  long lastBeganMicros() {
    return lastBeganMicros;
  }

  private void opened() {
    if (connection == 0) {
      connection = relay.nextConnection();
      relay.recorder().event(new Event.Serving(connection, instance));
    }
  }

  private void recordFailure(Request request) {
    relay
        .recorder()
        .settled(request.id, request.connection, Settlement.FAILED, request.beganMicros);
    relay.tap().failed(instance, request.id);
  }
}
