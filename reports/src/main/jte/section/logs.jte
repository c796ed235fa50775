@import dev.harrier.reports.summary.LogExcerpt
@import dev.harrier.reports.summary.Summary
@import dev.harrier.reports.summary.Verdict
@param Summary run
@if(!run.logs().isEmpty())
  <section id="logs">
    <h2>Logs</h2>
    @for(LogExcerpt log : run.logs())
      <details open="${run.verdict() != Verdict.PASS && log == run.logs().get(0)}">
        <summary><b>${log.source()}</b> ${log.caption()}</summary>
        <pre tabindex="0">${String.join("\n", log.lines())}</pre>
      </details>
    @endfor
  </section>
@endif
