@import dev.harrier.reports.format.Words
@import dev.harrier.reports.html.RunCharts
@import dev.harrier.reports.summary.Fault
@param java.util.List<Fault> faults
@if(!faults.isEmpty())
  <section id="faults">
    <h2>Faults and recovery</h2>
    <p class="hint">"After" counts from the fault, or from its end where nothing can work while it lasts.
      A run has recovered once the messages that the fault delayed are done too. A dash means that it was not seen.</p>
    <div class="scroll" tabindex="0">
      <table>
        <thead><tr><th>Fault</th><th>Target</th><th>When</th><th class="n">Resumed after</th><th class="n">Held messages done after</th><th class="n">Recovered at</th><th>Evidence</th></tr></thead>
        <tbody>
        @for(Fault fault : faults)
          <tr>
            <th scope="row">${fault.kind()}</th>
            <td class="whole">${fault.target()}</td>
            <td class="whole"><a href="#timeline" data-window="${RunCharts.window(fault)}">${Words.moment(fault.startMillis())}${fault.endMillis() > fault.startMillis() ? " to " + Words.moment(fault.endMillis()) : ""}</a></td>
            <td class="n">${Words.millis(fault.resumedMillis())}</td>
            <td class="n">${Words.millis(fault.heldDoneMillis())}</td>
            <td class="n">${fault.recovery() != null && fault.recovery().complete() ? Words.moment(fault.recovery().endMillis()) : Words.ABSENT}</td>
            <td class="prose"><span class="badge ${fault.hit() ? "plain" : "doubt"}">${fault.hit() ? "hit" : "missed"}</span> ${fault.evidence()}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
  </section>
@endif
