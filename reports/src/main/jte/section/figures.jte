@import dev.harrier.reports.compare.Figure
@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.ComparisonCharts
@param java.util.List<Figure> figures
<table class="figures stacks">
  <thead>
  <tr><th>Figure</th><th class="n">Baseline</th><th class="n">Candidate</th><th class="n">Change</th><th colspan="2">Interval</th><th>Judgement</th></tr>
  </thead>
  <tbody>
  @for(Figure figure : figures)
    <tr class="${figure.status().text()}">
      <th scope="row" class="wide">${figure.name()}</th>
      <td class="n" data-label="Baseline" title="${Words.list(figure.baselineRuns().stream().map(figure.metric()::format).toList())}">${figure.metric().format(figure.baseline())}</td>
      <td class="n" data-label="Candidate" title="${Words.list(figure.candidateRuns().stream().map(figure.metric()::format).toList())}">${figure.metric().format(figure.candidate())}</td>
      <td class="n" data-label="Change">${figure.changeText()}</td>
      <td class="whole" data-label="Interval">${figure.intervalText()}</td>
      <td class="bar">
        @if(figure.change() != null)
          <svg aria-hidden="true">
            <line class="none" x1="50%" x2="50%" y1="0" y2="100%"></line>
            @if(figure.interval() != null)
              <line class="range" x1="${ComparisonCharts.place(figure.interval().low())}" x2="${ComparisonCharts.place(figure.interval().high())}" y1="50%" y2="50%"></line>
            @endif
            <circle cx="${ComparisonCharts.place(figure.change())}" cy="50%" r="4"></circle>
          </svg>
        @endif
      </td>
      <td class="wide">@template.part.badge(of = figure.status()) <small>${figure.note()}</small></td>
    </tr>
  @endfor
  </tbody>
</table>
