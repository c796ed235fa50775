@import dev.harrier.reports.compare.Difference
@import dev.harrier.reports.compare.Gate
@import dev.harrier.reports.compare.ScenarioComparison
@import dev.harrier.reports.html.ComparisonCharts
@import dev.harrier.reports.html.Links
@import dev.harrier.reports.html.MessageCount
@param ScenarioComparison scenario
@param Links links
@param boolean open
!{var counts = MessageCount.takenIn(scenario.messages(), MessageCount.ALL);}
<details class="scenario" open="${open}">
  <summary>
    <h2>${scenario.scenario()}</h2>
    @template.part.badge(of = scenario.gate())
    <span class="why">${scenario.reason()}</span>
  </summary>
  @if(scenario.gate() != Gate.PASS && scenario.candidate() != null && scenario.candidate().worst().page() != null)
    <p><a href="${links.to(scenario.candidate().worst().page())}">Open the report of the candidate's run</a></p>
  @endif
  <h3>Correctness <small>counts are totals over the runs</small></h3>
  <div class="scroll" tabindex="0">
    <table>
      <thead>
      <tr>
        <th>Side</th><th>Verdict</th><th>Runs</th>
        @for(MessageCount count : counts)
          <th class="n capital">${count.name()}</th>
        @endfor
      </tr>
      </thead>
      <tbody>
      @template.section.side(name = "baseline", repeats = scenario.baseline(), links = links, counts = counts)
      @template.section.side(name = "candidate", repeats = scenario.candidate(), links = links, counts = counts)
      </tbody>
    </table>
  </div>
  @if(!scenario.stepChanges().isEmpty())
    <h3>What changed in the handler</h3>
    <ul class="differences">
      @for(String change : scenario.stepChanges())
        <li>${change}</li>
      @endfor
    </ul>
  @endif
  @if(!scenario.differences().isEmpty())
    <h3>What differs</h3>
    <ul class="differences">
      @for(Difference difference : scenario.differences())
        <li>${difference.describe()}@if(difference.incomparable() && !scenario.figures().isEmpty()) <span class="badge doubt">makes figures incomparable</span>@endif</li>
      @endfor
    </ul>
  @endif
  @if(!scenario.figures().isEmpty())
    <h3>Figures</h3>
    @template.section.figures(figures = scenario.figures())
    <h3>Run by run <small>up to five a side; time counts from the first fault, if there is one</small></h3>
    @template.part.chart(chart = ComparisonCharts.percentiles(scenario))
    !{var charts = ComparisonCharts.timeline(scenario);}
    @if(!charts.isEmpty())
      @template.part.timeline(charts = charts)
    @endif
  @endif
</details>
