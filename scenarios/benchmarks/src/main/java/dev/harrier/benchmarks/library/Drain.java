package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.harness.stack.Sandbox;
import java.util.Map;
import java.util.function.Function;

/**
 * Times a consumer from its first handler call until the last effect can be read.
 *
 * @param live whether the consumers start first and the messages follow, which times the publishing
 *     too; otherwise they meet a backlog
 */
record Drain(Sandbox sandbox, Workload workload, Function<Site, Effects> effects, boolean live)
    implements Setup.Measure {

  Drain(Sandbox sandbox, Workload workload, Function<Site, Effects> effects) {
    this(sandbox, workload, effects, false);
  }

  @Override
  public Map<Metric, Double> round(Setup setup) throws Exception {
    try (Site site = new Site(sandbox, workload);
        Effects seen = effects.apply(site)) {
      if (!live) {
        workload.publish(site.channel, site.queue);
      }
      Map<Metric, Double> values;
      CpuTimes before = CpuTimes.now();
      AutoCloseable consumer = setup.starter().start(site);
      try (consumer) {
        if (live) {
          site.awaitConsumers(setup.subscriptions());
          before = CpuTimes.now();
          workload.publish(site.channel, site.queue);
        }
        // The store is not asked until the end is near, as asking takes its time.
        Site.await("every handler call", () -> site.handled() >= workload.messages());
        Site.await("every effect", () -> seen.reached(workload.messages()));
        values = before.since(workload.messages(), System.nanoTime() - site.firstHandledNanos());
        site.awaitEmpty();
      }
      Effects.requireEachOnce(seen.ids(), workload.messages());
      return values;
    }
  }

  @Override
  public String toString() {
    return (live ? "Publish and consume " : "Drain a backlog of ") + workload;
  }
}
