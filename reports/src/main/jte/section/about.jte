@import dev.harrier.reports.format.Fact
@import dev.harrier.reports.summary.Summary
@param Summary run
<section id="about">
  <h2>About this run</h2>
  <p class="hint">This command repeats the plan. The interleaving may differ.</p>
  <pre class="command">${run.run().command()}</pre>
  @for(String note : run.notes())
    <p>${note}</p>
  @endfor
  <div class="columns">
    <div>
      <h3>Conditions</h3>
      @template.part.facts(facts = Fact.of(run))
    </div>
    <div>
      <h3>Load</h3>
      @template.part.facts(facts = run.load().entrySet().stream().map(each -> new Fact(each.getKey(), each.getValue())).toList())
      @if(!run.shortenedTimers().isEmpty())
        <h3>Shortened timers</h3>
        @template.part.facts(facts = run.shortenedTimers().stream().map(each -> new Fact(each.name(), each.used() + " in place of " + each.usual())).toList())
      @endif
    </div>
  </div>
</section>
