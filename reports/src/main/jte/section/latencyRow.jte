@import dev.harrier.reports.format.Words
@import dev.harrier.reports.summary.Latency
@param String name
@param Latency latency
@param String rate
@param String window = ""
<tr>
  <th scope="row" class="${window.isEmpty() ? null : "phase"}">${name} <small>${window}</small></th>
  @if(latency == null)
    <td class="n" colspan="7">not measured</td>
  @else
    @for(Long micros : java.util.Arrays.asList(latency.p50(), latency.p90(), latency.p99(), latency.p999(), latency.p9999(), latency.max()))
      <td class="n">${Words.time(micros)}</td>
    @endfor
    <td class="n">${Words.number(latency.samples())}</td>
  @endif
  <td class="n">${rate}</td>
</tr>
