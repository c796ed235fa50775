@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.CaseGrid
@import dev.harrier.reports.summary.Steps
@param Steps.Outcome of
<span class="outcome ${CaseGrid.tone(of)}"><span aria-hidden="true">${CaseGrid.symbol(of)}</span> ${Words.nameOf(of)}</span>
