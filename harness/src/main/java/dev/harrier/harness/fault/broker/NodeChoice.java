package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Brokers;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * A broker node: by its number from 1, 0 for the work queue's leader, or -1 for the second broker.
 */
public record NodeChoice(int number) {
  /** Deliveries that left the node before it went down may still be on their way. */
  private static final Duration IN_TRANSIT = Duration.ofMillis(200);

  public static NodeChoice parse(String text) {
    if (Names.same(text, "leader")) {
      return new NodeChoice(0);
    }
    if (Names.same(text, "second-broker")) {
      return new NodeChoice(-1);
    }
    if (!text.strip().matches("[1-9]")) {
      throw new IllegalArgumentException(
          "a node is \"leader\", \"second-broker\" or a number from 1.");
    }
    return new NodeChoice(Integer.parseInt(text.strip()));
  }

  boolean isSecondBroker() {
    return number < 0;
  }

  void checkAgainst(int brokerNodes) {
    if (number > brokerNodes) {
      throw new IllegalArgumentException(
          "there is no node " + number + ". For a cluster, write broker: {nodes: 3}.");
    }
  }

  /** Takes the node down while the fleet has work, and brings it back after a time. */
  FaultResult takeDown(
      Consumer<ServerControl> down, String how, Duration lasts, Injection injection)
      throws InterruptedException {

    if (!injection.awaitTraffic()) {
      return FaultResult.NOTHING_FLOWING;
    }
    if (isSecondBroker()) {
      return takeDownSecond(down, how, lasts, injection);
    }
    Brokers brokers = injection.brokers();
    Subject subject = injection.instances().subject();
    int leader = brokers.leader();
    int index = number == 0 ? leader : number - 1;
    ServerControl node = brokers.control(0).node(index);
    // With one node, or one address, a subject can do nothing until the node is back.
    boolean canFailOver = brokers.sandbox().amqpNodes().size() > 1 && knowsEveryNode(subject);
    long began = injection.now();
    injection.record(new Event.QueueAway(injection.number()));
    injection.landed(began);
    try {
      down.accept(node);
      long gone = injection.now();
      Thread.sleep(IN_TRANSIT.toMillis());
      if (canFailOver) {
        injection.expectAllToResume(gone);
      }
      TimedFault.sleep(lasts);
    } finally {
      node.start();
    }
    if (!canFailOver) {
      injection.expectAllToResume(injection.now());
    }
    String role = index == leader ? ", the queue's leader, " : " ";
    return FaultResult.hit("node " + (index + 1) + role + how + " under load");
  }

  static boolean knowsEveryNode(Subject subject) {
    return subject.uses("amqp.urls") || subject.uses("amqp.addresses");
  }

  /** The first broker is not touched, so nothing is interrupted that would have to resume. */
  private static FaultResult takeDownSecond(
      Consumer<ServerControl> down, String how, Duration lasts, Injection injection)
      throws InterruptedException {
    ServerControl node = injection.brokers().control(1).node(0);
    try {
      down.accept(node);
      TimedFault.sleep(lasts);
    } finally {
      node.start();
    }
    return FaultResult.hit(how + " while the first was under load");
  }

  String describe() {
    if (isSecondBroker()) {
      return "the second broker";
    }
    return number == 0 ? "the leader" : "node " + number;
  }

  @Override
  public String toString() {
    return isSecondBroker() ? "second-broker" : number == 0 ? "leader" : Integer.toString(number);
  }
}
