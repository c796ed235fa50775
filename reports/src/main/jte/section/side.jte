@import dev.harrier.reports.html.Links
@import dev.harrier.reports.html.MessageCount
@import dev.harrier.reports.suite.Repeats
@param String name
@param Repeats repeats
@param Links links
@param java.util.List<MessageCount> counts
<tr>
  <th scope="row">${name}</th>
  @if(repeats == null)
    <td colspan="${counts.size() + 2}">not run</td>
  @else
    <td>@template.part.badge(of = repeats.verdict())</td>
    <td class="whole">@template.part.runLinks(repeats = repeats, links = links)</td>
    @for(MessageCount count : counts)
      !{long total = repeats.total(count::of);}
      <td class="n ${total > 0 && count.isAlarming() ? "alarm" : ""}">${count.text(repeats.messages())}</td>
    @endfor
  @endif
</tr>
