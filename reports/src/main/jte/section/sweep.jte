@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.Links
@import dev.harrier.reports.html.SweepCharts
@import dev.harrier.reports.suite.Sweep
@import dev.harrier.reports.summary.Latency
@param Sweep sweep
@param Links links
<section>
  <h2>${sweep.scenario()} on ${sweep.subject()}</h2>
  @template.part.chart(chart = SweepCharts.latency(sweep))
  <div class="scroll" tabindex="0">
    <table>
      <thead>
        <tr><th>${sweep.setting()}</th><th>Verdict</th><th class="n">p50</th><th class="n">p99</th><th class="n">p99 of each run</th></tr>
      </thead>
      <tbody>
        @for(Sweep.Point point : sweep.points())
          <tr>
            <th scope="row"><a href="${links.to(point.repeats().worst().page())}">${point.value()}</a></th>
            <td>@template.part.badge(of = point.repeats().verdict())</td>
            <td class="n">${Words.millis(point.typical(Latency::p50))}</td>
            <td class="n">${Words.millis(point.typical(Latency::p99))}</td>
            <td class="n">${String.join(", ", point.millis(Latency::p99).stream().map(Words::millis).toList())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </div>
  <p class="hint">The scale is logarithmic. ✗ marks a value that failed, and ? one that was inconclusive.
    Where the scenario has an observe step, these figures are of that stretch alone.</p>
</section>
