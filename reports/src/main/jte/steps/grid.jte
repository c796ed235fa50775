@import dev.harrier.reports.format.StepWords
@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.CaseGrid
@import dev.harrier.reports.html.Links
@import dev.harrier.reports.summary.Steps
@param Steps steps
@param String command
@param Links links
@if(!steps.handler().isEmpty())
  <section id="cases">
    <h2>Each fault at each step</h2>
    <p class="hint">Each cell is one case, and opens its evidence. A cell is empty where the fault cannot happen at that step.</p>
    <table class="grid">
      <thead>
      <tr>
        <th scope="col">Step</th>
        @for(Steps.Fault fault : Steps.Fault.values())
          <th scope="col" title="${StepWords.meaning(fault)}">${StepWords.title(fault)}</th>
        @endfor
      </tr>
      </thead>
      @for(Steps.Section section : steps.sections())
        @if(steps.sections().size() > 1)
          <tbody><tr class="path"><td colspan="${Steps.Fault.values().length + 1}">${StepWords.title(section)}</td></tr></tbody>
        @endif
        @for(Steps.Step step : steps.in(section))
          <tbody>
          <tr class="step">
            <th scope="row"><div><b class="number">${step.number()}</b> <span><small>${Words.oneLine(step.server())}</small> <code>${Words.oneLine(step.label())}</code></span></div></th>
            @for(Steps.Fault fault : Steps.Fault.values())
              !{Steps.Case tried = step.caseOf(fault).orElse(null);}
              @if(tried == null)
                <td></td>
              @else
                <td class="${fault.text()}" data-label="${StepWords.title(fault)}">
                  <a id="cell-${CaseGrid.anchor(step, tried)}" href="#case-${CaseGrid.anchor(step, tried)}">
                    <span class="spoken">${StepWords.title(fault)} at step ${step.number()}:</span>
                    @template.steps.outcome(of = tried.outcome())
                    @if(CaseGrid.needsBacklog(tried))
                      <small>under a backlog</small>
                    @endif
                  </a>
                </td>
              @endif
            @endfor
          </tr>
          @for(Steps.Case tried : step.cases())
            @template.steps.trials(step = step, tried = tried, command = command, links = links)
          @endfor
          </tbody>
        @endfor
      @endfor
    </table>
    <div class="columns key">
      <div>
        <h3>Faults</h3>
        <dl class="facts">
          @for(Steps.Fault fault : Steps.Fault.values())
            <dt>${StepWords.title(fault)}</dt><dd>${StepWords.meaning(fault)}</dd>
          @endfor
        </dl>
      </div>
      <div>
        <h3>Outcomes</h3>
        <dl class="facts">
          @for(Steps.Outcome outcome : CaseGrid.outcomes(steps))
            <dt>@template.steps.outcome(of = outcome)</dt><dd>${StepWords.meaning(outcome)}</dd>
          @endfor
        </dl>
      </div>
    </div>
  </section>
@endif
