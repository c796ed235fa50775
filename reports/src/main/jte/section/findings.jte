@import dev.harrier.reports.summary.Finding
@param java.util.List<Finding> findings
@if(!findings.isEmpty())
  <section id="findings">
    <h2>General advice</h2>
    <p class="hint">Risky habits that were seen on the wire. They have no part in the verdict.</p>
    @for(Finding finding : findings)
      <article class="finding">
        <h3>${finding.title()} <code>${finding.key()}</code></h3>
        <p>${finding.evidence()}</p>
        <p><b>Advice:</b> ${finding.remedy()}</p>
      </article>
    @endfor
  </section>
@endif
