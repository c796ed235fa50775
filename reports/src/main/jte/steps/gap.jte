@import dev.harrier.reports.format.StepWords
@import dev.harrier.reports.html.SequenceDiagram
@import dev.harrier.reports.summary.Steps
@param java.util.List<Steps.Gap> gaps
@param SequenceDiagram diagram
@if(!gaps.isEmpty())
  <div class="gap bad">
    <strong>✗ Unsafe ${StepWords.place(gaps.get(0))}</strong>
    <div>
      @for(Steps.Gap gap : gaps)
        !{Steps.Gap first = diagram.firstWithRemedyOf(gap);}
        <div class="pattern" id="${diagram.anchor(gap)}">
          <p><b>${StepWords.sentence(gap.happens())}</b> <code>${gap.pattern()}</code></p>
          @if(first.equals(gap))
            <p><b>Remedy:</b> ${gap.remedy()}</p>
          @else
            <p><b>Remedy:</b> the same as for <a href="#${diagram.anchor(first)}">${first.pattern()} ${StepWords.place(first)}</a>.</p>
          @endif
        </div>
      @endfor
    </div>
  </div>
@endif
