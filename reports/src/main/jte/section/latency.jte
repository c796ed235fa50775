@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.RunCharts
@import dev.harrier.reports.summary.Hop
@import dev.harrier.reports.summary.Phase
@import dev.harrier.reports.summary.Summary
@param Summary run
<section id="latency">
  <h2>Latency</h2>
  <p class="hint">
    @if(run.steps() != null)
      <b>These figures say little about speed, and no comparison uses them:</b> they are those of a few messages, most of them faulted.
    @endif
    @if(run.latencyMicros() == null)
      Latency was not measured, because the subject did not acknowledge its messages.
    @else
      From each message's scheduled send time until it was done.
      @if(run.messages().unaccounted() > 0)
        <b>${Words.unaccounted(run.messages().unaccounted())}</b> If no effects were read, a message counts as done at its first ack.
      @endif
      @if(run.messages().unaccounted() == 0 || run.messages().neverFinished() > 0)
        <b>${Words.count(run.messages().neverFinished(), "message")} never finished</b>${run.messages().neverFinished() == 0 ? "." : ", and no percentile includes them."}
      @endif
    @endif
    ${run.phases().isEmpty() ? "" : "As on the timeline, a message counts in the phase in which it was done."}
    A dash marks a percentile that has too few samples.
  </p>
  @template.part.chart(chart = RunCharts.percentiles(run))
  <div class="scroll" tabindex="0">
    <table>
      <thead>
      <tr>
        <th>Messages</th><th class="n">p50</th><th class="n">p90</th><th class="n">p99</th><th class="n">p99.9</th><th class="n">p99.99</th>
        <th class="n">Max</th><th class="n">Samples</th><th class="n">Completed</th>
      </tr>
      </thead>
      <tbody>
      @template.section.latencyRow(name = "all, until done", latency = run.latencyMicros(), rate = Words.rate(run.throughputPerSecond()))
      @for(Phase phase : run.phases())
        @template.section.latencyRow(name = phase.name(), latency = phase.latencyMicros(), rate = Words.rate(phase.completedPerSecond()), window = Words.moment(phase.startMillis()) + " to " + Words.moment(phase.endMillis()))
      @endfor
      @if(run.confirmLatencyMicros() != null)
        @template.section.latencyRow(name = "all, until confirmed", latency = run.confirmLatencyMicros(), rate = "")
      @endif
      @for(Hop hop : run.hops())
        @template.section.latencyRow(name = "in " + hop.service() + ", from delivery", latency = hop.handlingMicros(), rate = "")
        @template.section.latencyRow(name = "until " + hop.service() + " was done", latency = hop.sinceSentMicros(), rate = "")
      @endfor
      </tbody>
    </table>
  </div>
</section>
