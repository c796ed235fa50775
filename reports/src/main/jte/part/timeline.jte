@import dev.harrier.reports.html.Chart
@param java.util.List<Chart> charts
<div class="timeline">
  <div class="tools" role="group" aria-label="Zoom">
    <button type="button" data-move="earlier" aria-label="Earlier">←</button>
    <button type="button" data-move="later" aria-label="Later">→</button>
    <button type="button" data-move="in" aria-label="Zoom in">+</button>
    <button type="button" data-move="out" aria-label="Zoom out">−</button>
    <button type="button" data-move="all">Whole run</button>
    <output></output>
  </div>
  @for(Chart chart : charts)
    @template.part.chart(chart = chart)
  @endfor
</div>
