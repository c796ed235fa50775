@import dev.harrier.reports.compare.Comparison
@import dev.harrier.reports.compare.ScenarioComparison
@import dev.harrier.reports.format.Fact
@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.Links
@param Comparison comparison
@param boolean hasTrend
@param Links links
@template.part.page(title = "Comparison: " + comparison.gate().text(), kind = "comparison", body = @`
  <header>
    <h1><a href="${links.to(comparison.candidate().index())}">${comparison.candidate().name()}</a> <span class="against">against</span> <a href="${links.to(comparison.baseline().index())}">${comparison.baseline().name()}</a></h1>
    @if(hasTrend)
      <p class="lede"><a href="trend.html">See the trend across all releases</a></p>
    @endif
  </header>
  @template.part.banner(of = comparison.gate(), reason = comparison.reason(), remarks = comparison.caveats())
  @for(ScenarioComparison scenario : comparison.scenarios())
    @template.section.scenarioComparison(scenario = scenario, links = links, open = scenario.needsAttention() || comparison.scenarios().size() == 1)
  @endfor
  <section>
    <h2>How this was judged</h2>
    <p class="hint">Each run is one sample. A figure is worse when its whole interval lies on the worse side of zero and the change passes both limits below.
      The intervals allow for the number of figures, so that noise between repeats fails at most about 1 comparison in 20.
      A gross change in throughput or recovery is worse whatever its interval.</p>
    @template.part.facts(facts = comparison.thresholds().entrySet().stream().map(each -> new Fact(each.getKey().text(), Words.decimal(each.getValue().relative() * 100) + "% and " + each.getKey().format(each.getValue().absolute()))).toList())
    <div class="columns">
      <div>
        <h3>Baseline</h3>
        @template.part.facts(facts = Fact.shared(comparison.baseline().summaries()))
      </div>
      <div>
        <h3>Candidate</h3>
        @template.part.facts(facts = Fact.shared(comparison.candidate().summaries()))
      </div>
    </div>
  </section>
`)
