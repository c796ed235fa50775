@import dev.harrier.reports.format.StepWords
@import dev.harrier.reports.html.CaseCommand
@import dev.harrier.reports.html.CaseGrid
@import dev.harrier.reports.html.Links
@import dev.harrier.reports.summary.Steps
@param Steps.Step step
@param Steps.Case tried
@param String command
@param Links links
<tr class="case ${tried.fault().text()} ${CaseGrid.tone(tried.outcome())}" id="case-${CaseGrid.anchor(step, tried)}" tabindex="-1">
  <td colspan="${Steps.Fault.values().length + 1}">
    <article>
      <a class="close" href="#cell-${CaseGrid.anchor(step, tried)}">Close</a>
      <h3>${StepWords.title(tried.fault())} at step ${step.number()} @template.steps.outcome(of = tried.outcome())</h3>
      <p class="hint">${StepWords.meaning(tried.fault())}</p>
      @if(tried.scenario() != null)
        !{var file = links.folder().resolve(tried.scenario());}
        <p><a href="${links.to(file)}">${tried.scenario()}</a> repeats this case alone:</p>
        <pre class="command">${CaseCommand.of(command, file)}</pre>
      @endif
      @if(tried.trials().isEmpty())
        <p>This case was never tried.</p>
      @endif
      <div class="trials">
        @for(Steps.Trial trial : tried.trials())
          <div>
            <h4>${trial.underBacklog() ? "Under a backlog" : "One message alone"} @template.steps.outcome(of = trial.outcome())</h4>
            <p>${trial.evidence()}</p>
            @if(trial.story() != null)
              <p><code>${trial.story().id()}</code> ${trial.story().problem()}</p>
              @template.part.story(story = trial.story())
            @endif
          </div>
        @endfor
      </div>
    </article>
  </td>
</tr>
