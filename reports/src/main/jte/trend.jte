@import dev.harrier.reports.compare.Difference
@import dev.harrier.reports.compare.Measure
@import dev.harrier.reports.compare.Trend
@import dev.harrier.reports.html.ComparisonCharts
@import dev.harrier.reports.html.Links
@param Trend trend
@param Links links
@template.part.page(title = "Trend", kind = "trend", body = @`
  <header>
    <h1>${trend.releases().get(0).name()} <span class="against">to</span> ${trend.releases().get(trend.releases().size() - 1).name()}</h1>
    <p class="lede">${trend.releases().size()} releases. A typical value is the geometric mean of a release's runs.
      A line breaks where the conditions changed. ✗ marks a release that failed, and ? one that was inconclusive.
      <a href="comparison.html">The comparison</a> judges the last release against the one before it.</p>
  </header>
  @for(Trend.History history : trend.scenarios())
    <section>
      <h2>${history.scenario()}</h2>
      <div class="scroll" tabindex="0">
        <table>
          <thead>
          <tr>
            <th>Release</th><th>Verdict</th><th>Runs</th>
            @for(Measure measure : history.measures())
              <th class="n">${measure.name()}</th>
            @endfor
          </tr>
          </thead>
          <tbody>
          @for(Trend.Step step : history.steps())
            <tr>
              <th scope="row">${step.release()}</th>
              @if(step.repeats() == null)
                <td colspan="${history.measures().size() + 2}">not run</td>
              @else
                <td>@template.part.badge(of = step.repeats().verdict())</td>
                <td class="whole">@template.part.runLinks(repeats = step.repeats(), links = links)</td>
                @for(Measure measure : history.measures())
                  <td class="n">${measure.text(step.measured())}</td>
                @endfor
              @endif
            </tr>
            @for(Difference difference : step.differences())
              <tr class="note">
                <td colspan="${history.measures().size() + 3}">${difference.describe()}${difference.incomparable() ? ", so earlier figures are not comparable" : ""}</td>
              </tr>
            @endfor
          @endfor
          </tbody>
        </table>
      </div>
      <div class="multiples">
        @for(Measure measure : history.measures())
          @template.part.chart(chart = ComparisonCharts.trend(history, measure))
        @endfor
      </div>
    </section>
  @endfor
`)
