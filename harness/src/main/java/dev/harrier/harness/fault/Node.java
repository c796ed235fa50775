package dev.harrier.harness.fault;

import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.stack.ServerControl;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * A broker node: by its number from 1, 0 for the work queue's leader, or -1 for the second broker.
 */
public record Node(int number) {
  /** Deliveries that left the node before it went down may still be on their way. */
  private static final Duration IN_TRANSIT = Duration.ofMillis(200);

  public static Node parse(String text) {
    if (Names.same(text, "leader")) {
      return new Node(0);
    }
    if (Names.same(text, "second-broker")) {
      return new Node(-1);
    }
    if (!text.strip().matches("[1-9]")) {
      throw new IllegalArgumentException(
          "a node is \"leader\", \"second-broker\" or a number from 1.");
    }
    return new Node(Integer.parseInt(text.strip()));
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
  Mark takeDown(Consumer<ServerControl> down, String how, Duration lasts, Attempt attempt)
      throws InterruptedException {
    Stage stage = attempt.stage();

    if (!stage.awaitTraffic(attempt.aimWithin())) {
      return Mark.NOTHING_FLOWING;
    }
    if (isSecondBroker()) {
      return takeDownSecond(down, how, lasts, attempt);
    }
    int leader = stage.leader();
    int index = number == 0 ? leader : number - 1;
    ServerControl node = stage.broker().node(index);
    // With one node, or one address, a subject can do nothing until the node is back.
    boolean canFailOver =
        stage.sandbox().amqpNodes().size() > 1
            && (stage.subject().uses("amqp.urls") || stage.subject().uses("amqp.addresses"));
    long began = attempt.now();
    attempt.record(new Event.QueueAway(attempt.number()));
    attempt.record(new Event.FaultLanded(attempt.number(), began));
    try {
      down.accept(node);
      long gone = attempt.now();
      Thread.sleep(IN_TRANSIT.toMillis());
      if (canFailOver) {
        attempt.expectAllToResume(gone);
      }
      Spell.sleep(lasts);
    } finally {
      node.start();
    }
    if (!canFailOver) {
      attempt.expectAllToResume(attempt.now());
    }
    return Mark.hit(
        "node "
            + (index + 1)
            + (index == leader ? ", the queue's leader, " : " ")
            + how
            + " under load");
  }

  /** The first broker is not touched, so nothing is interrupted that would have to resume. */
  private static Mark takeDownSecond(
      Consumer<ServerControl> down, String how, Duration lasts, Attempt attempt)
      throws InterruptedException {
    ServerControl node = attempt.stage().secondBroker().stack().broker().orElseThrow().node(0);
    try {
      down.accept(node);
      Spell.sleep(lasts);
    } finally {
      node.start();
    }
    return Mark.hit(how + " while the first was under load");
  }

  String describe() {
    if (isSecondBroker()) {
      return SecondBroker.NAME;
    }
    return number == 0 ? "the leader" : "node " + number;
  }

  @Override
  public String toString() {
    return isSecondBroker() ? "second-broker" : number == 0 ? "leader" : Integer.toString(number);
  }
}
