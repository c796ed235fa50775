@import dev.harrier.reports.format.Words
@import dev.harrier.reports.summary.Spelling
@param Enum<?> of
<span class="badge ${Spelling.of(of)}">${Words.nameOf(of)}</span>
