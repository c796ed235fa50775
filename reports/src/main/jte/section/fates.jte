@import dev.harrier.reports.format.Format
@import dev.harrier.reports.html.Count
@import dev.harrier.reports.summary.Messages
@param Messages messages
<section id="fates">
  <h2>The fate of every message</h2>
  <p class="hint">${Format.count(messages.sent())} sent: <b>${Format.count(messages.confirmed())} confirmed</b>,
    ${Format.count(messages.refused())} refused, ${Format.count(messages.unknown())} unknown.</p>
  <div class="fate-bar" aria-hidden="true">
    @for(Count fate : Count.FATES)
      @if(fate.of(messages) > 0)
        <span class="${fate.tone()}" style="flex-grow: ${fate.of(messages)}"></span>
      @endif
    @endfor
  </div>
  @for(var counts : java.util.List.of(Count.FATES, Count.OTHERS))
    <dl class="counts">
      @for(Count count : counts)
        <div class="${count.of(messages) == 0 ? "zero" : count.tone()}" title="${count.meaning()}">
          <dt>${count.name()}</dt><dd>${count.text(java.util.List.of(messages))}</dd>
        </div>
      @endfor
    </dl>
  @endfor
</section>
