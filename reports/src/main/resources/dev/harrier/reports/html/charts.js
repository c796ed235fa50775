// Turns a figure's Chart into a uPlot, and keeps the charts of one timeline on one time axis.

function axisOptions(kind, extra) {
  const label = kind.tick ?? kind.value;
  return {
    font: font(11),
    stroke: () => colour("muted"),
    grid: { stroke: () => colour("rule"), width: 1 },
    ticks: { show: false },
    values: (_, ticks) => ticks.map((tick) => (tick == null ? "" : label(tick))),
    ...extra,
    ...kind.axis,
  };
}

/** A value with a gap on both sides is no part of a line, and would not show without a dot. */
function lonePoints(plot, series) {
  const known = [...plot.data[series].entries()].filter(([, value]) => value !== undefined);
  return known
    .filter(([, value], i) => value !== null && known[i - 1]?.[1] == null && known[i + 1]?.[1] == null)
    .map(([index]) => index);
}

function seriesOptions(line, chart) {
  const stroke = () => colour(line.colour);
  const dots = line.stroke === "DOTS";
  const format = Y_AXES[chart.y].value;
  // Runs that are aligned on a fault have their points at different times.
  const nearest = (plot, series, index) => {
    const values = plot.data[series];
    while (index > 0 && values[index] === undefined && plot.data[0][index] <= line.x.at(-1)) {
      index--;
    }
    return values[index];
  };
  return {
    label: line.label,
    stroke,
    show: line.stroke !== "HIDDEN",
    width: 1.6,
    dash: line.stroke === "DASHED" ? [6, 4] : undefined,
    fill: line.stroke === "FILLED" ? () => `${stroke()}22` : undefined,
    paths: dots ? () => null : undefined,
    points:
      dots || chart.x === "CATEGORY"
        ? { show: true, size: chart.x === "CATEGORY" && !dots ? 7 : 4, fill: stroke }
        : { show: false, size: 4, fill: stroke, filter: lonePoints },
    value: (plot, _, series, index) => {
      const value = index == null ? null : nearest(plot, series, index);
      return value == null ? "" : format(value);
    },
  };
}

function heightOf(chart) {
  if (chart.y === "LANES") {
    return 36 + Math.min(chart.lanes.length * 30, Math.max(360, chart.lanes.length));
  }
  return { SECONDS: chart.y === "LOG_MILLIS" ? 190 : 140, PERCENTILE: 280, CATEGORY: 210 }[chart.x];
}

const chartOf = (figure) => JSON.parse(figure.dataset.chart);

/** Draws a figure. `shared` holds the options that tie it to the rest of a timeline. */
function draw(figure, chart, shared = {}) {
  const x = X_AXES[chart.x](chart);
  const y = Y_AXES[chart.y];
  const hasLanes = chart.y === "LANES";
  const marker = (_, series) => `var(--${chart.lines[series - 1].colour})`;
  const size = () => ({ width: figure.clientWidth, height: heightOf(chart) });
  const plot = new uPlot(
    {
      ...size(),
      padding: [shared.first && chart.bands.length ? 18 : 8, 22, 0, 0],
      scales: { x: { ...x.scale }, y: { ...y.scale } },
      axes: [axisOptions(x, { size: 26 }), axisOptions(y, { size: 56 })],
      series: [
        { value: (_, value) => (value == null ? "" : x.value(value)) },
        ...(hasLanes ? [{}] : chart.lines.map((line) => seriesOptions(line, chart))),
      ],
      legend: { show: !hasLanes, markers: { fill: marker, stroke: marker } },
      cursor: { y: false, drag: { x: false, y: false }, ...shared.cursor },
      hooks: {
        drawAxes: [(self) => paintBands(self, chart.bands, shared.first)],
        draw: hasLanes ? [(self) => paintLanes(self, chart.lanes, figure)] : [(self) => paintVerdicts(self, chart.categories)],
        setCursor: hasLanes ? [(self) => describeLane(self, chart.lanes)] : [],
        ...shared.hooks,
      },
    },
    hasLanes ? [shared.extent, [null, null]] : uPlot.join(chart.lines.map((line) => [line.x, line.y])),
    figure,
  );
  plot.ctx.canvas.setAttribute("role", "img");
  plot.ctx.canvas.setAttribute("aria-label", chart.title);
  new ResizeObserver(() => figure.clientWidth && plot.setSize(size())).observe(figure);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw(true, true));
  return plot;
}

/** The first and last moment that any of the charts shows. Start-up before the load is left out. */
function extentOf(charts) {
  const lines = charts.flatMap((chart) => chart.lines).filter((line) => line.x.length);
  const spans = charts.flatMap((chart) => chart.lanes).flatMap((lane) => lane.spans.slice(-1));
  const bucketStart = ({ x }) => x[0] - (x.length > 1 ? x[1] - x[0] : 0);
  const ends = lines.length ? lines.map((line) => line.x.at(-1)) : spans.map((span) => span.endMillis / 1000);
  return [Math.min(0, ...lines.map(bucketStart)), Math.max(1, ...ends)];
}

/**
 * Lets a finger select a stretch of a chart, since uPlot listens only to a mouse. The browser keeps
 * vertical drags for scrolling, and cancels the pointer when it takes one.
 */
function selectByTouch(plot) {
  let start = null;
  const place = (event) => Math.max(0, Math.min(event.clientX - plot.over.getBoundingClientRect().left, plot.over.clientWidth));
  const select = (end, finished) =>
    plot.setSelect({ left: Math.min(start, end), width: Math.abs(end - start), top: 0, height: plot.over.clientHeight }, finished);
  const finish = (end) => {
    select(Math.abs(end - start) < 10 ? start : end, true);
    start = null;
  };
  const on = (type, action) => plot.over.addEventListener(type, (event) => event.pointerType !== "mouse" && action(event));
  on("pointerdown", (event) => (start = place(event)));
  on("pointermove", (event) => start !== null && select(place(event), false));
  on("pointerup", (event) => start !== null && finish(place(event)));
  on("pointercancel", () => start !== null && finish(start));
}

let timelines = 0;

/** Draws a timeline, and returns the function that zooms it to a stretch of seconds. */
function drawTimeline(element) {
  const figures = [...element.querySelectorAll(".chart")];
  const charts = figures.map(chartOf);
  const extent = extentOf(charts);
  const key = `timeline-${timelines++}`;
  let shown = extent;

  function show(from, to) {
    const length = Math.min(Math.max(to - from, 0.5), extent[1] - extent[0]);
    const min = Math.max(extent[0], Math.min((from + to - length) / 2, extent[1] - length));
    shown = [min, min + length];
    for (const plot of plots) {
      plot.setScale("x", { min, max: min + length });
    }
    element.querySelector("output").textContent = shown.map(seconds).join(" to ");
  }

  function zoomToSelection(plot) {
    const { left, width } = plot.select;
    if (width > 0) {
      const range = [plot.posToVal(left, "x"), plot.posToVal(left + width, "x")];
      for (const each of plots) {
        each.setSelect({ left: 0, width: 0 }, false);
      }
      show(...range);
    }
  }

  const plots = figures.map((figure, index) =>
    draw(figure, charts[index], {
      extent,
      first: index === 0,
      cursor: {
        sync: { key, filters: { pub: (type) => type === "mousemove" } },
        drag: { x: true, y: false, setScale: false, dist: 4 },
        bind: { dblclick: () => () => show(...extent) },
      },
      hooks: { setSelect: [zoomToSelection] },
    }),
  );

  plots.forEach(selectByTouch);

  // How far each button moves the two ends, in lengths of what is shown.
  const moves = { earlier: [-0.5, -0.5], later: [0.5, 0.5], in: [0.25, -0.25], out: [-0.5, 0.5] };
  for (const button of element.querySelectorAll("[data-move]")) {
    button.addEventListener("click", () => {
      const move = moves[button.dataset.move];
      show(...(move ? shown.map((end, i) => end + move[i] * (shown[1] - shown[0])) : extent));
    });
  }
  show(...extent);
  return show;
}
