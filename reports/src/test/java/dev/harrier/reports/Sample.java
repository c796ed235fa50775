package dev.harrier.reports;

import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.Hardware;
import dev.harrier.reports.summary.Hop;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.LogExcerpt;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Phase;
import dev.harrier.reports.summary.RunInfo;
import dev.harrier.reports.summary.ShortenedTimer;
import dev.harrier.reports.summary.StackInfo;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Subject;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Timeline;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Builds a made-up run. It passes, and has no fault, until told otherwise. */
public final class Sample {
  /**
   * Markup for HTML, XML, Markdown and terminals, with the ends of the elements that could hold it.
   */
  public static final String MARKUP =
      "</script></pre></title>\"'><img src=x onerror=alert(1)> &amp; ]]> | `*a*` [b](c) ``` é";

  private String scenario = "drop";
  private String text = "";
  private Verdict verdict = Verdict.PASS;
  private @Nullable String label;
  private @Nullable Latency latency = latency(3.5, 9, 20);
  private double throughput = 500;
  private final List<Fault> faults = new ArrayList<>();
  private final Map<String, String> load = new TreeMap<>(Map.of("rate", "500/s", "work", "2ms"));
  private String subject = "reference";
  private String rabbitmq = "3.10.8";
  private String deadline = "at most 5 s";
  private int cores = 2;
  private long millis = 12_000;
  private int instances = 3;
  private boolean drawn;
  private long unaccounted;
  private @Nullable Long reordered;
  private @Nullable Steps steps;

  public static Sample run() {
    return new Sample();
  }

  public Sample named(String name) {
    scenario = name;
    return this;
  }

  public Sample verdict(Verdict value) {
    verdict = value;
    return this;
  }

  /** Makes it a run that ended before the effects of so many messages were read. */
  public Sample cutOff(long messages) {
    unaccounted = messages;
    return verdict(Verdict.INCONCLUSIVE);
  }

  /** Makes it a run of {@code every-step}, which fails if the handler has an unsafe gap. */
  public Sample steps(Steps value) {
    steps = value;
    return named("every-step").verdict(value.gaps().isEmpty() ? Verdict.PASS : Verdict.FAIL);
  }

  /** Makes it a run of a subject that promises order. */
  public Sample reordered(long messages) {
    reordered = messages;
    return this;
  }

  public Sample label(String value) {
    label = value;
    return this;
  }

  public Sample subject(String name) {
    subject = name;
    return this;
  }

  public Sample millis(double p50, double p99, double p999) {
    latency = latency(p50, p99, p999);
    return this;
  }

  public Sample latency(@Nullable Latency value) {
    latency = value;
    return this;
  }

  public Sample throughput(double perSecond) {
    throughput = perSecond;
    return this;
  }

  public Sample fault(long atMillis, @Nullable Long resumedMillis) {
    faults.add(
        new Fault(
            "silent-drop" + text,
            "consumer-1" + text,
            atMillis,
            atMillis + 3000,
            true,
            "4 deliveries were outstanding" + text,
            resumedMillis,
            null,
            resumedMillis == null
                ? null
                : new Fault.Recovery(atMillis + resumedMillis, atMillis + resumedMillis, true)));
    return this;
  }

  public Sample load(String key, String value) {
    load.put(key, value);
    return this;
  }

  public Sample rabbitmq(String version) {
    rabbitmq = version;
    return this;
  }

  public Sample deadline(String expected) {
    deadline = expected;
    return this;
  }

  public Sample cores(int count) {
    cores = count;
    return this;
  }

  /** Adds this to every piece of free text. */
  public Sample withText(String suffix) {
    text = suffix;
    return this;
  }

  /** Gives the run a timeline, lanes and a histogram, in which messages stall during each fault. */
  public Sample drawn(long lengthMillis, int instanceCount) {
    drawn = true;
    millis = lengthMillis;
    instances = instanceCount;
    return this;
  }

  public Path writeTo(Path folder) {
    Reports.writeRun(build(), folder);
    return folder;
  }

  private Messages messages(long lost) {
    long applied = 5980 - lost - unaccounted;
    return new Messages(
        6000, 6000, 0, 0, applied, 20, 0, 0, lost, unaccounted, 0, 0, null, reordered, 4, lost);
  }

  public Summary build() {
    boolean failed = verdict == Verdict.FAIL;
    long lost = failed ? 7 : 0;
    Histogram all = new Histogram(3);
    Timeline timeline = drawn ? timeline(all) : Timeline.of(250, List.of());
    Latency done = drawn && latency != null ? Latency.of(all) : latency;
    return new Summary(
        Summary.FORMAT,
        scenario + text,
        "A firewall forgets a consumer's connection and tells neither side." + text,
        new Subject(subject + text, Subject.Promise.EXACTLY_ONCE),
        verdict,
        (failed ? "7 confirmed messages were lost." : "The run ended as " + verdict.text() + ".")
            + text,
        failed ? List.of(cause()) : List.of(),
        List.of(
            new Check(
                "resumes-within" + text, deadline + text, "3.1 s" + text, Check.Outcome.HELD, text),
            new Check(
                "lost",
                "0",
                unaccounted > 0 ? "unknown" : String.valueOf(lost),
                failed ? Check.Outcome.BROKEN : Check.Outcome.HELD,
                "")),
        verdict == Verdict.INCONCLUSIVE ? List.of("The fault did not hit." + text) : List.of(),
        messages(lost),
        faults,
        steps,
        done,
        done,
        done == null ? List.of() : List.of(new Hop("billing" + text, done, done)),
        throughput,
        faults.stream()
            .map(
                fault ->
                    new Phase(
                        "during " + fault.kind(),
                        fault.startMillis(),
                        fault.endMillis(),
                        done,
                        330))
            .toList(),
        timeline,
        drawn ? IntStream.rangeClosed(1, instances).mapToObj(this::lane).toList() : List.of(),
        failed ? List.of(story()) : List.of(),
        failed
            ? List.of(
                new Finding(
                    "early-ack" + text,
                    "Acks come early" + text,
                    "Seen 7 times." + text,
                    "Ack last." + text))
            : List.of(),
        failed
            ? List.of(
                new LogExcerpt(
                    "consumer-1" + text,
                    "around the loss" + text,
                    List.of("handler failed" + text)))
            : List.of(),
        new RunInfo(
            label == null ? null : label + text,
            "0a721ca" + text,
            42,
            "2027-01-02T04:00:00.123Z",
            millis,
            "0.1.0",
            "17.0.15",
            "harrier run drop --seed 42" + text),
        new StackInfo("native", rabbitmq + text, "7.0.15", "toxiproxy", 1),
        new Hardware("Linux", "amd64", "A processor" + text, cores, 8L << 30),
        List.of(new ShortenedTimer("retry delay" + text, "10 s", "100 ms")),
        text.isEmpty() ? List.of() : List.of(text),
        load);
  }

  private Cause cause() {
    return new Cause(
        "acked-then-killed",
        "lost",
        7,
        "Acked too early" + text,
        "This holds for all 7." + text,
        "Ack after the effect." + text);
  }

  private Story story() {
    return new Story(
        "m-17" + text,
        "acknowledged but never applied" + text,
        List.of(new Story.Line(4200L, "delivered" + text), new Story.Line(null, "no effect")));
  }

  private Timeline timeline(Histogram all) {
    Random random = new Random(Objects.hash(latency, faults));
    long width = Timeline.bucketMillisFor(millis);
    double median = latency == null ? 3500 : latency.p50();
    List<Timeline.Bucket> buckets = new ArrayList<>();
    for (long start = 0; start < millis; start += width) {
      long at = start;
      long stalled =
          faults.stream()
              .filter(fault -> fault.startMillis() <= at && at < fault.endMillis())
              .mapToLong(fault -> fault.endMillis() - at)
              .sum();
      Histogram bucket = new Histogram(3);
      for (int i = 0; i < 125; i++) {
        bucket.recordValue(
            (long) (median * Math.exp(0.3 * random.nextGaussian())) + (i < 5 ? stalled * 1000 : 0));
      }
      all.add(bucket);
      buckets.add(
          new Timeline.Bucket(
              width / 2,
              width / (stalled > 0 ? 3 : 2),
              stalled / 20,
              random.nextInt(5),
              Timeline.Percentiles.of(bucket)));
    }
    return Timeline.of(width, buckets);
  }

  private Lane lane(int number) {
    List<Lane.Span> spans = new ArrayList<>();
    long from = 0;
    for (Fault fault : number == 1 ? faults : List.<Fault>of()) {
      spans.add(new Lane.Span(Lane.State.SUBSCRIBED, from, fault.startMillis()));
      spans.add(new Lane.Span(Lane.State.CUT_OFF, fault.startMillis(), fault.endMillis()));
      from = fault.endMillis();
    }
    spans.add(new Lane.Span(Lane.State.SUBSCRIBED, from, millis));
    return new Lane("consumer-" + number + text, spans);
  }

  private static final String NO_SAMPLES = Latency.of(new Histogram(3)).histogram();

  private static Latency latency(double p50, double p99, double p999) {
    long slowest = Math.round(p999 * 1000);
    return new Latency(
        2500,
        Math.round(p50 * 1000),
        null,
        Math.round(p99 * 1000),
        slowest,
        null,
        slowest,
        NO_SAMPLES);
  }
}
