package dev.harrier.consumer.internal.link;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AlreadyClosedException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConfirmCallback;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ReturnCallback;
import com.rabbitmq.client.ShutdownListener;
import com.rabbitmq.client.ShutdownSignalException;
import com.rabbitmq.client.impl.AMQCommand;
import dev.harrier.consumer.internal.link.FakeBroker.Stored;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** A channel of a {@link FakeBroker}, whose lock guards it. */
final class FakeChannel implements InvocationHandler {
  private final FakeBroker broker;
  private final NavigableMap<Long, Stored> unacknowledged = new TreeMap<>();
  private final List<ShutdownListener> listeners = new ArrayList<>();
  private volatile ShutdownSignalException closedBy;
  private com.rabbitmq.client.Consumer subscriber;
  private com.rabbitmq.client.Consumer fallback;
  private String subscription;
  private boolean probing;
  private int qos;
  private int prefetch;
  private long delivered;
  private long deliveredBeforeSubscription;
  private long published;
  private ReturnCallback onReturn;
  private ConfirmCallback onConfirm;

  FakeChannel(FakeBroker broker) {
    this.broker = broker;
  }

  Channel open() {
    broker.channels.add(this);
    return FakeBroker.proxy(Channel.class, this);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    FakeBroker.Hook hook = broker.hooks.remove(name);
    if (hook != null) {
      hook.run();
    }
    return switch (name) {
      case "hashCode" -> hashCode();
      case "equals" -> proxy == arguments[0];
      case "toString" -> toString();
      case "isOpen" -> closedBy == null;
      case "getCloseReason" -> closedBy;
      default -> {
        synchronized (broker) {
          if (closedBy != null) {
            throw new AlreadyClosedException(closedBy);
          }
          yield call(name, arguments);
        }
      }
    };
  }

  private Object call(String name, Object[] arguments) throws IOException {
    switch (name) {
      case "addShutdownListener" -> listeners.add((ShutdownListener) arguments[0]);
      case "setDefaultConsumer" -> fallback = (com.rabbitmq.client.Consumer) arguments[0];
      case "addReturnListener" -> onReturn = (ReturnCallback) arguments[0];
      case "addConfirmListener" -> onConfirm = (ConfirmCallback) arguments[0];
      case "confirmSelect" -> published = 0;
      case "basicQos" -> qos = (int) arguments[0];
      case "basicConsume" -> consume(arguments);
      case "basicCancel" -> {
        if (probing) {
          return null;
        }
        broker.frames.add("cancel");
        check(arguments[0].equals(subscription), "a cancel of an unknown subscription");
        subscription = null;
      }
      case "basicAck" -> ack((long) arguments[0], (boolean) arguments[1]);
      case "basicNack" -> nack((long) arguments[0], (boolean) arguments[1], (boolean) arguments[2]);
      case "basicPublish" -> publish((String) arguments[1], (AMQP.BasicProperties) arguments[3]);
      case "rpc" -> broker.frames.add("round trip");
      case "exchangeUnbind" -> {
        return new AMQP.Exchange.UnbindOk.Builder().build();
      }
      case "queueDeclare" -> broker.queues.add((String) arguments[0]);
      case "queueDeclarePassive" -> {
        return look((String) arguments[0]);
      }
      case "asyncCompletableRpc" -> {
        try {
          return CompletableFuture.completedFuture(new AMQCommand(look(FakeBroker.QUEUE)));
        } catch (IOException e) {
          return CompletableFuture.failedFuture(e);
        }
      }
      case "abort" -> {
        if (hasConsumed()) {
          broker.frames.add("close");
        }
        close(AMQP.REPLY_SUCCESS, "OK");
      }
      default -> throw new UnsupportedOperationException(name);
    }
    return null;
  }

  private void consume(Object[] arguments) throws IOException {
    if (arguments[2] instanceof Map<?, ?> named && named.get("x-priority") instanceof Integer) {
      probing = true;
      broker.probes.incrementAndGet();
      if (broker.refusesProbes) {
        throw new IOException(close(AMQP.PRECONDITION_FAILED, "invalid arg 'x-priority'"));
      }
      return;
    }
    if (!(arguments[2] instanceof String tag)) {
      throw new IOException(close(AMQP.PRECONDITION_FAILED, "a malformed priority"));
    }
    broker.frames.add("consume " + qos);
    check(subscription == null && qos > 0 && arguments[1].equals(false), "an unsafe subscription");
    subscription = tag;
    subscriber = (com.rabbitmq.client.Consumer) arguments[3];
    prefetch = qos;
    deliveredBeforeSubscription = delivered;
    fill();
  }

  private void ack(long tag, boolean multiple) {
    broker.frames.add("ack " + tag + (multiple ? "+" : ""));
    check(unacknowledged.containsKey(tag), "an ack of unknown tag " + tag);
    Map<Long, Stored> covered = unacknowledged.subMap(multiple ? 0 : tag, true, tag, true);
    for (Stored stored : covered.values()) {
      try {
        broker.onAck.accept(stored.properties().getMessageId());
      } catch (AssertionError e) {
        broker.violations.add(e.getMessage());
      }
      broker.acked.add(stored.properties().getMessageId());
    }
    covered.clear();
    fill();
  }

  private void nack(long tag, boolean multiple, boolean requeue) {
    broker.frames.add("nack " + tag);
    check(unacknowledged.containsKey(tag) && !multiple && requeue, "an unsafe nack of " + tag);
    broker.ready.addFirst(new Stored(unacknowledged.remove(tag).properties(), true));
    broker.deal();
  }

  private void publish(String queue, AMQP.BasicProperties properties) throws IOException {
    if (!broker.queues.contains(queue) || broker.unroutable.contains(queue)) {
      onReturn.handle(new Return(AMQP.NO_ROUTE, "NO_ROUTE", "", queue, properties, new byte[0]));
    } else {
      broker.copies.add(properties.getMessageId() + " to " + queue);
      if (queue.equals(FakeBroker.QUEUE)) {
        broker.ready.add(new Stored(properties, false));
        broker.deal();
      }
    }
    onConfirm.handle(++published, false);
  }

  private AMQP.Queue.DeclareOk look(String queue) throws IOException {
    if (!broker.queues.contains(queue)) {
      throw new IOException(close(AMQP.NOT_FOUND, "no queue " + queue));
    }
    long consumers = broker.channels.stream().filter(each -> each.subscription != null).count();
    return new AMQP.Queue.DeclareOk.Builder()
        .queue(queue)
        .messageCount(broker.ready.size())
        .consumerCount(broker.listsConsumers ? (int) consumers : 0)
        .build();
  }

  private void check(boolean condition, String violation) {
    if (!condition) {
      broker.violations.add(violation);
    }
  }

  void fill() {
    while (subscription != null
        && !broker.ready.isEmpty()
        && unacknowledged.tailMap(deliveredBeforeSubscription, false).size() < prefetch) {
      deliver(broker.ready.removeFirst());
    }
  }

  void deliver(Stored stored) {
    unacknowledged.put(++delivered, stored);
    Envelope envelope = new Envelope(delivered, stored.redelivered(), "", FakeBroker.QUEUE);
    try {
      (subscription == null ? fallback : subscriber)
          .handleDelivery(subscription, envelope, stored.properties(), new byte[0]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void cancelFromBroker() {
    String ended = subscription;
    subscription = null;
    notifyCancel(ended);
  }

  void notifyCancel(String tag) {
    try {
      subscriber.handleCancel(tag);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ShutdownSignalException close(int code, String text) {
    AMQP.Channel.Close reason =
        new AMQP.Channel.Close.Builder().replyCode(code).replyText(text).build();
    closedBy = new ShutdownSignalException(false, false, reason, this);
    subscription = null;
    broker.channels.remove(this);
    unacknowledged
        .descendingMap()
        .values()
        .forEach(stored -> broker.ready.addFirst(new Stored(stored.properties(), true)));
    unacknowledged.clear();
    listeners.forEach(listener -> listener.shutdownCompleted(closedBy));
    broker.deal();
    return closedBy;
  }

  boolean hasConsumed() {
    return subscriber != null;
  }

  boolean holdsNothing() {
    return unacknowledged.isEmpty();
  }
}
