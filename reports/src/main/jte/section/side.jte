@import dev.harrier.reports.html.MessageCount
@import dev.harrier.reports.suite.Repeats
@param String name
@param Repeats repeats
<tr>
  <th scope="row">${name}</th>
  @if(repeats == null)
    <td colspan="${MessageCount.ALL.size() + 2}">not run</td>
  @else
    <td>@template.part.badge(of = repeats.verdict())</td>
    <td class="n">${repeats.runs().size()}</td>
    @for(MessageCount count : MessageCount.ALL)
      !{long total = repeats.total(count.read());}
      <td class="n ${total > 0 && count.isAlarming() ? "alarm" : ""}">${count.text(repeats.messages())}</td>
    @endfor
  @endif
</tr>
