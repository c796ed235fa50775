@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.MessageCount
@import dev.harrier.reports.summary.Messages
@param Messages messages
<section id="fates">
  <h2>What became of each message</h2>
  <p class="hint">${Words.number(messages.sent())} sent: <b>${Words.number(messages.confirmed())} confirmed</b>,
    ${Words.number(messages.refused())} refused${messages.unknown() == 0 ? "" : ", and " + Words.number(messages.unknown()) + " neither"}.</p>
  <div class="fate-bar" aria-hidden="true">
    @for(MessageCount fate : MessageCount.FATES)
      @if(fate.of(messages) > 0)
        <span class="${fate.tone()}" style="flex-grow: ${fate.of(messages)}"></span>
      @endif
    @endfor
  </div>
  @for(var counts : java.util.List.of(MessageCount.FATES, MessageCount.OTHERS))
    <dl class="counts">
      @for(MessageCount count : MessageCount.takenIn(java.util.List.of(messages), counts))
        <div class="${count.of(messages) == 0 ? "zero" : count.tone()}" title="${count.meaning()}">
          <dt>${count.name()}</dt><dd>${count.text(java.util.List.of(messages))}</dd>
        </div>
      @endfor
    </dl>
  @endfor
</section>
