@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.RunCharts
@import dev.harrier.reports.summary.Story
@param Story story
<ol class="story">
  @for(Story.Line line : story.lines())
    <li>
      @if(line.atMillis() == null)
        <span class="when">at the end</span>
      @else
        <a class="when" href="#timeline" data-window="${RunCharts.window(line.atMillis(), line.atMillis())}">${Words.moment(line.atMillis())}</a>
      @endif
      <span>${line.text()}</span>
    </li>
  @endfor
</ol>
