@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.Chart
@import dev.harrier.reports.summary.Lane
@param Chart chart
@if(chart.hasData())
  <figure class="chart" data-chart="${chart.json()}">
    <figcaption>${chart.title()}</figcaption>
    @if(!chart.lanes().isEmpty())
      <ul class="states">
        @for(Lane.State state : Lane.State.values())
          <li class="state-${state.text()}">${Words.nameOf(state)}</li>
        @endfor
      </ul>
    @endif
    <noscript>This chart needs JavaScript.</noscript>
  </figure>
@endif
