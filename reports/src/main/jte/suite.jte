@import dev.harrier.reports.compare.Measure
@import dev.harrier.reports.format.Fact
@import dev.harrier.reports.format.StepWords
@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.Links
@import dev.harrier.reports.suite.Repeats
@import dev.harrier.reports.suite.Suite
@import dev.harrier.reports.suite.Sweep
@import dev.harrier.reports.suite.UnfinishedRun
@import dev.harrier.reports.summary.Messages
@import dev.harrier.reports.summary.Verdict
@param Suite suite
@param Links links
@template.part.page(title = "Suite: " + Words.nameOf(suite.verdict()), kind = "suite report", charts = !Sweep.in(suite).isEmpty(), body = @`
  <h1>${suite.unfinished().isEmpty() ? Words.count(suite.scenarios().size(), "scenario") : "Unfinished suite"}</h1>
  @template.part.banner(of = suite.verdict(), reason = suite.tally())
  @for(Sweep sweep : Sweep.in(suite))
    @template.section.sweep(sweep = sweep, links = links)
  @endfor
  <section>
    <table class="suite stacks">
      <thead>
      <tr>
        <th>Verdict</th><th>Scenario</th><th class="n">Confirmed</th><th class="n">Lost</th><th class="n">Duplicated</th>
        <th class="n">Resumed in</th><th class="n">p50</th><th class="n">p99</th><th class="n">Throughput</th>
      </tr>
      </thead>
      <tbody>
      @for(Repeats each : suite.scenarios())
        <tr>
          <td class="wide">@template.part.badge(of = each.verdict())</td>
          <th scope="row" class="wide">
            <a href="${links.to(each.worst().page())}">${each.scenario()}</a>
            <small>${each.worst().summary().subject().name()}</small>
            @if(each.verdict() != Verdict.PASS)
              <p class="why">${each.reason()}</p>
            @elseif(each.worst().summary().steps() != null)
              <p class="why">${StepWords.coverage(each.worst().summary().steps())}</p>
            @endif
            @if(!each.worst().summary().causes().isEmpty())
              <p class="why">${each.worst().summary().causes().get(0).title()}.</p>
            @endif
            @if(each.runs().size() > 1)
              <p>@template.part.runLinks(repeats = each, links = links)</p>
            @endif
          </th>
          <td class="n" data-label="Confirmed">${Words.number(each.total(Messages::confirmed))}</td>
          <td class="n ${each.total(Messages::lost) > 0 ? "alarm" : ""}" data-label="Lost">${each.lost()}</td>
          <td class="n ${each.total(Messages::duplicated) > 0 ? "alarm" : ""}" data-label="Duplicated">${each.duplicated()}</td>
          <td class="n" data-label="Resumed in">${Measure.RESUMED.text(each.measured())}</td>
          <td class="n" data-label="p50">${Measure.P50.text(each.measured())}</td>
          <td class="n" data-label="p99">${Measure.P99.text(each.measured())}</td>
          <td class="n" data-label="Throughput">${Measure.THROUGHPUT.text(each.measured())}</td>
        </tr>
      @endfor
      @for(UnfinishedRun run : suite.unfinished())
        <tr>
          <td class="wide"><span class="badge doubt">unfinished</span></td>
          <th scope="row" class="wide" colspan="8">${run.folder()}<p class="why">It ${run.advice()}</p></th>
        </tr>
      @endfor
      </tbody>
    </table>
    @if(suite.summaries().size() > suite.scenarios().size())
      <p class="hint">Over repeats, counts are totals. Times and rates are geometric means of the runs that passed, or of all if none did.</p>
    @endif
  </section>
  @if(!suite.scenarios().isEmpty())
    <section>
      <h2>Conditions</h2>
      @template.part.facts(facts = Fact.shared(suite.summaries()))
    </section>
  @endif
`)
