@import dev.harrier.reports.summary.Finding
@param java.util.List<Finding> findings
@if(!findings.isEmpty())
  <section id="findings">
    <h2>Seen on the wire</h2>
    @for(Finding finding : findings)
      <article class="finding">
        <h3>${finding.title()} <code>${finding.key()}</code></h3>
        <p>${finding.evidence()}</p>
        <p><b>Remedy:</b> ${finding.remedy()}</p>
      </article>
    @endfor
  </section>
@endif
