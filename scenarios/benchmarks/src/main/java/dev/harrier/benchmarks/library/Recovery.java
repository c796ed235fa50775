package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.BrokerLink;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** How soon a consumer works again after its connection is dropped and neither side is told. */
public final class Recovery {
  private static final Metric SECONDS = Metric.less("s to resume");
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final long INTERVAL_NANOS = 100_000_000;
  private static final int BEFORE_THE_DROP = 20;

  private final Stack stack;

  private Recovery(Stack stack) {
    this.stack = stack;
  }

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    Recovery row = new Recovery(bench.stack());
    Contender ours = OnRedis.harrier().measuredBy(row::round);
    Contender defaults = OnRedis.spring("Spring, defaults", Spring.DEFAULTS).measuredBy(row::round);
    Contender tuned =
        OnRedis.spring("Spring, 5 s heartbeat", Spring.DEFAULTS.withHeartbeat(5))
            .measuredBy(row::round);
    return List.of(
        new Contest(
            "recovery",
            "Drop a connection silently under 10 messages/s, and time until an ack passes on a new"
                + " one. All rounds run at once, each with its own vhost and relay, and no warm-up.",
            List.of(SECONDS),
            List.of(ours, defaults, tuned),
            List.of(
                Ratio.gain("recovery", SECONDS, ours, List.of(defaults)).withTarget(25),
                Ratio.gain("recoveryToShortHeartbeat", SECONDS, ours, List.of(tuned))),
            Contest.Pace.TOGETHER));
  }

  private Map<Metric, Double> round(Setup setup) throws Exception {
    try (Sandbox sandbox = stack.openSandbox();
        Relay relay =
            new Relay(Recorder.NONE, (p, body) -> Integer.parseInt(p.getMessageId()), null);
        Site site = new Site(sandbox, Workload.of(0));
        RedisList effects = new RedisList(site)) {
      BrokerLink link = BrokerLink.open(relay, "consumer", sandbox.amqpNodes());
      site.routeVia(link.addresses().get(0));
      AtomicBoolean resumed = new AtomicBoolean();
      FutureTask<Integer> sent = new FutureTask<>(() -> trickle(site, resumed));
      double seconds;
      AutoCloseable consumer = setup.starter().start(site);
      try (consumer) {
        new Thread(sent, "trickle").start();
        try {
          Site.await("the first effects", () -> effects.reached(BEFORE_THE_DROP));
          seconds = dropAndWait(link);
        } finally {
          resumed.set(true);
          link.network().closeDroppedAtServer();
        }
        sent.get();
        site.awaitEmpty();
      }
      Effects.requireEachOnce(effects.ids(), sent.get());
      return Map.of(SECONDS, seconds);
    }
  }

  private static double dropAndWait(BrokerLink link) throws Exception {
    long droppedMicros =
        link.faults()
            .dropSilently(ToxicProxy.Direction.BOTH, Site.PATIENCE)
            .orElseThrow(() -> new TimeoutException("the drop met no delivery"))
            .atMicros();
    Site.await("the consumer to resume", PATIENCE, () -> link.seen().completedSince(droppedMicros));
    return (Recorder.NONE.nowMicros() - droppedMicros) / 1e6;
  }

  /** Returns how many it sent, once they are confirmed. */
  private static int trickle(Site site, AtomicBoolean stop) throws Exception {
    site.channel.confirmSelect();
    int sent = 0;
    while (!stop.get()) {
      site.channel.basicPublish("", site.queue, Workload.properties(sent++), new byte[0]);
      LockSupport.parkNanos(INTERVAL_NANOS);
    }
    site.channel.waitForConfirmsOrDie(Site.PATIENCE.toMillis());
    return sent;
  }
}
