@import dev.harrier.reports.summary.Check
@param java.util.List<Check> checks
<section id="checks">
  <h2>Expectations</h2>
  @if(checks.isEmpty())
    <p class="hint">Nothing was checked.</p>
  @else
    <table class="checks">
      <thead><tr><th>Check</th><th>Expected</th><th>Measured</th><th>Outcome</th></tr></thead>
      <tbody>
      @for(Check check : checks.stream().sorted(java.util.Comparator.comparing(each -> each.outcome() != Check.Outcome.BROKEN)).toList())
        <tr class="${check.outcome().text()}">
          <th scope="row">${check.key()}</th>
          <td>${check.expected()}</td>
          <td class="measured">${check.measured()}</td>
          <td>@template.part.badge(of = check.outcome())</td>
        </tr>
        @if(!check.note().isEmpty())
          <tr class="note"><td colspan="4">${check.note()}</td></tr>
        @endif
      @endfor
      </tbody>
    </table>
  @endif
</section>
