@import dev.harrier.benchmarks.frame.Contender
@import dev.harrier.benchmarks.frame.Metric
@import dev.harrier.benchmarks.frame.Ratio
@import dev.harrier.benchmarks.frame.Report
@import dev.harrier.benchmarks.frame.Result
@import dev.harrier.reports.html.Assets
@param Report report
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${Assets.POLICY}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <link rel="icon" href="data:,">
  <title>Benchmarks · Harrier</title>
  <style>$unsafe{Assets.STYLE}</style>
</head>
<body>
<main>
  <p class="brand"><b>Harrier</b></p>
  <h1>Benchmarks</h1>
  <p class="lede">${report.method()}</p>
  @for(String failure : report.failures())
    <p class="alarm">${failure}</p>
  @endfor
  @for(Result result : report.results())
    <section>
      <h2>${result.contest().name()}</h2>
      <p class="hint">${result.contest().work()}</p>
      @for(Ratio ratio : result.contest().ratios())
        <p class="${result.missed(ratio) ? "alarm" : "plain"}">${result.text(ratio)}</p>
      @endfor
      <div class="scroll">
        <table>
          <thead>
          <tr>
            <th>Contender</th>
            @for(Metric metric : result.contest().metrics())
              <th class="n">${metric.unit()}</th>
            @endfor
            <th>Settings</th>
          </tr>
          </thead>
          <tbody>
          @for(Contender contender : result.contest().contenders())
            <tr>
              <th scope="row">${contender.name()}</th>
              @for(Metric metric : result.contest().metrics())
                <td class="n" title="${result.spread(contender, metric).all()}">${result.spread(contender, metric).text()}</td>
              @endfor
              <td class="prose"><small>${contender.settings()}</small></td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
    </section>
  @endfor
</main>
</body>
</html>
