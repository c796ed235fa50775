@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.RunCharts
@import dev.harrier.reports.summary.Story
@import dev.harrier.reports.summary.Summary
@param Summary run
@if(!run.stories().isEmpty())
  <section id="stories">
    <h2>The first offending messages</h2>
    @for(Story story : run.stories())
      <details open="${story == run.stories().get(0)}">
        <summary><code>${story.id()}</code> ${story.problem()}</summary>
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
      </details>
    @endfor
  </section>
@endif
