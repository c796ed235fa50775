@import dev.harrier.reports.format.Format
@import dev.harrier.reports.summary.Spelling
@param Enum<?> of
<span class="badge ${Spelling.of(of)}">${Format.words(of)}</span>
