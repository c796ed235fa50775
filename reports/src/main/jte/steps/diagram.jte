@import dev.harrier.reports.format.StepWords
@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.SequenceDiagram
@import dev.harrier.reports.summary.Steps
@param Steps steps
!{var diagram = new SequenceDiagram(steps);}
<section id="handler">
  <h2>The handler, step by step</h2>
  @if(steps.handler().isEmpty())
    <p>No step was traced.</p>
  @else
    <p class="hint">What the service did for a message, as seen on its connections. A dashed arrow is the server's reply.</p>
  @endif
  @for(Steps.Section section : steps.sections())
    <h3>${StepWords.title(section)}</h3>
    <div class="sequence" style="--lifelines: ${diagram.servers().size() + 1}">
      <div class="lifelines" aria-hidden="true">
        <span class="service"><b>service</b></span>
        @for(String server : diagram.servers())
          <span><b>${Words.oneLine(server)}</b></span>
        @endfor
      </div>
      @if(section.path() == Steps.Path.HEALTHY)
        <div class="exchange delivery" style="--distance: ${diagram.distanceTo(diagram.sourceOf(section))}">
          <p><span class="label">${diagram.sourceOf(section).equals(SequenceDiagram.BROKER) ? "delivery" : "request"}</span><span class="spoken"> from ${diagram.sourceOf(section)}</span></p>
          <i class="arrow back"></i>
        </div>
      @endif
      @for(Steps.Step step : steps.in(section))
        @template.steps.gap(gaps = diagram.gaps(step, true), diagram = diagram)
        <div class="exchange" id="step-${step.number()}" style="--distance: ${diagram.distanceTo(step.server())}">
          <b class="number">${step.number()}</b>
          <p><code class="label">${Words.oneLine(step.label())}</code><span class="spoken"> to ${Words.oneLine(step.server())}, ${step.replies() ? "which replies" : "with no reply"}</span></p>
          <i class="arrow"></i>
          @if(step.replies())
            <i class="arrow back reply"></i>
          @endif
        </div>
        @template.steps.gap(gaps = diagram.gaps(step, false), diagram = diagram)
      @endfor
    </div>
  @endfor
  <div id="bounds">
    <h3>What this verdict covers</h3>
    <p>${StepWords.coverage(steps)}</p>
    @if(!steps.bounds().isEmpty())
      <ul>
        @for(String bound : steps.bounds())
          <li>${bound}</li>
        @endfor
      </ul>
    @endif
  </div>
</section>
