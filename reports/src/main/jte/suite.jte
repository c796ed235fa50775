@import dev.harrier.reports.compare.Measure
@import dev.harrier.reports.format.Fact
@import dev.harrier.reports.format.Words
@import dev.harrier.reports.suite.Repeats
@import dev.harrier.reports.suite.StoredRun
@import dev.harrier.reports.suite.Suite
@import dev.harrier.reports.suite.Sweep
@import dev.harrier.reports.summary.Messages
@import dev.harrier.reports.summary.Verdict
@param Suite suite
@template.part.page(title = "Suite: " + Words.nameOf(suite.verdict()), kind = "suite report", charts = !Sweep.in(suite).isEmpty(), body = @`
  <h1>${Words.count(suite.scenarios().size(), "scenario")}</h1>
  @template.part.banner(of = suite.verdict(), reason = suite.tally(), remarks = suite.doubts())
  @for(Sweep sweep : Sweep.in(suite))
    @template.section.sweep(sweep = sweep)
  @endfor
  <section>
    <table class="suite stacks">
      <thead>
      <tr>
        <th>Verdict</th><th>Scenario</th><th class="n">Confirmed</th><th class="n">Lost</th><th class="n">Duplicated</th>
        <th class="n">Resumed</th><th class="n">p50</th><th class="n">p99</th><th class="n">Throughput</th>
      </tr>
      </thead>
      <tbody>
      @for(Repeats each : suite.scenarios())
        <tr>
          <td class="wide">@template.part.badge(of = each.verdict())</td>
          <th scope="row" class="wide">
            <a href="${each.worst().hasPage() ? each.worst().link() : null}">${each.scenario()}</a>
            <small>${each.worst().summary().subject().name()}</small>
            @if(each.verdict() != Verdict.PASS)
              <p class="why">${each.reason()}</p>
            @endif
            @if(each.runs().size() > 1)
              <p class="repeats">
                @for(int i = 0; i < each.runs().size(); i++)
                  !{StoredRun run = each.runs().get(i);}
                  <a class="badge ${run.summary().verdict().text()}" href="${run.hasPage() ? run.link() : null}" title="${Words.nameOf(run.summary().verdict())}">${i + 1}</a>
                @endfor
              </p>
            @endif
          </th>
          <td class="n" data-label="Confirmed">${Words.number(each.total(Messages::confirmed))}</td>
          <td class="n ${each.total(Messages::lost) > 0 ? "alarm" : ""}" data-label="Lost">${each.lost()}</td>
          <td class="n ${each.total(Messages::duplicated) > 0 ? "alarm" : ""}" data-label="Duplicated">${Words.number(each.total(Messages::duplicated))}</td>
          <td class="n" data-label="Resumed">${Measure.RESUMED.text(each.measured())}</td>
          <td class="n" data-label="p50">${Measure.P50.text(each.measured())}</td>
          <td class="n" data-label="p99">${Measure.P99.text(each.measured())}</td>
          <td class="n" data-label="Throughput">${Measure.THROUGHPUT.text(each.measured())}</td>
        </tr>
      @endfor
      </tbody>
    </table>
    @if(suite.summaries().size() > suite.scenarios().size())
      <p class="hint">Over repeats, counts are totals. Times and rates are geometric means of the runs that passed, or of all if none did.</p>
    @endif
  </section>
  <section>
    <h2>Conditions</h2>
    @template.part.facts(facts = Fact.shared(suite.summaries()))
  </section>
`)
