@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.Links
@import dev.harrier.reports.html.RunCharts
@import dev.harrier.reports.summary.Summary
@import dev.harrier.reports.summary.Verdict
@param Summary run
@param String index
@param Links links
@template.part.page(title = run.scenario() + ": " + Words.nameOf(run.verdict()), kind = "run report", index = index, body = @`
  <header>
    <h1>${run.scenario()}</h1>
    <p class="lede">${run.description()}</p>
    <ul class="chips">
      <li>subject <b>${run.subject().name()}</b></li>
      <li>promises <b>${run.subject().promise().text()}</b></li>
      <li>RabbitMQ <b>${run.stack().rabbitmq()}</b></li>
      @if(run.run().label() != null)
        <li>label <b>${run.run().label()}</b></li>
      @endif
      @if(!run.shortenedTimers().isEmpty())
        <li><a href="#about">${Words.count(run.shortenedTimers().size(), "shortened timer")}</a></li>
      @endif
    </ul>
  </header>
  @template.part.banner(of = run.verdict(), reason = run.reason(), remarks = run.doubts())
  @template.section.causes(causes = run.causes())
  @if(run.verdict() != Verdict.NOT_APPLICABLE)
    @if(run.steps() != null)
      @template.steps.diagram(steps = run.steps())
      @template.steps.grid(steps = run.steps(), command = run.run().command(), links = links)
    @endif
    <div class="columns">
      @template.section.checks(checks = run.checks())
      @template.section.fates(messages = run.messages())
    </div>
    @template.section.stories(run = run)
    !{var charts = RunCharts.timeline(run);}
    @if(!charts.isEmpty())
      <section id="timeline">
        <h2>Timeline</h2>
        <p class="hint">Each point sums up the ${Words.millis(run.timeline().bucketMillis())} before it, and has a p99 only with 100 samples.
          ${run.faults().isEmpty() ? "" : "Each fault is shaded until the recovery from it."} Drag sideways to zoom.</p>
        @template.part.timeline(charts = charts)
      </section>
    @endif
    @template.section.faults(faults = run.faults())
    @template.section.latency(run = run)
    @template.section.findings(findings = run.findings())
    @template.section.logs(run = run)
  @endif
  @template.section.about(run = run)
`)
