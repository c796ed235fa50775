@import dev.harrier.reports.summary.Cause
@param java.util.List<Cause> causes
@if(!causes.isEmpty())
  <section id="causes">
    <h2>Cause and remedy</h2>
    @for(Cause cause : causes)
      <article class="finding cause">
        <h3>${cause.title()} <code>${cause.check()}</code></h3>
        <p>${cause.evidence()}</p>
        <p><b>Remedy:</b> ${cause.remedy()}</p>
      </article>
    @endfor
  </section>
@endif
