@import dev.harrier.reports.format.Fact
@param java.util.List<Fact> facts
<dl class="facts">
  @for(Fact fact : facts)
    <dt>${fact.name()}</dt><dd>${fact.value()}</dd>
  @endfor
</dl>
