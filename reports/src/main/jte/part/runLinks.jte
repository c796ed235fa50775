@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.Links
@import dev.harrier.reports.suite.Repeats
@import dev.harrier.reports.suite.StoredRun
@param Repeats repeats
@param Links links
<span class="repeats">
  @for(int i = 0; i < repeats.runs().size(); i++)
    !{StoredRun run = repeats.runs().get(i);}
    <a class="badge ${run.summary().verdict().text()}" href="${links.to(run.page())}" title="Run ${i + 1}: ${Words.nameOf(run.summary().verdict())}">${i + 1}</a>
  @endfor
</span>
