@import dev.harrier.reports.format.Words
@import dev.harrier.reports.summary.Spelling
@param Enum<?> of
@param String reason
@param java.util.List<String> remarks = java.util.List.of()
<div class="banner ${Spelling.of(of)}">
  <strong class="verdict">${Words.nameOf(of)}</strong>
  <div>
    <p class="reason">${reason}</p>
    @for(String remark : remarks)
      @if(!reason.contains(remark))
        <p class="remark">${remark}</p>
      @endif
    @endfor
  </div>
</div>
