@import dev.harrier.reports.html.Assets
@param String title
@param String kind
@param gg.jte.Content body
@param boolean charts = true
@param String index = ""
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${Assets.POLICY}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <link rel="icon" href="data:,">
  <title>${title} · Harrier</title>
  <style>$unsafe{Assets.STYLE}</style>
</head>
<body>
<main>
  <p class="brand"><b>Harrier</b> ${kind}@if(!index.isEmpty()) · <a href="${index}">All runs of the suite</a>@endif</p>
  ${body}
</main>
@if(charts)
  <script>$unsafe{Assets.SCRIPT}</script>
@endif
</body>
</html>
