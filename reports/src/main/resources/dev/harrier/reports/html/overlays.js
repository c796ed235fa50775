// What is painted besides lines: faults and their recovery, verdicts, and the instances' lanes.

const cssValue = (element, name) => getComputedStyle(element).getPropertyValue(`--${name}`).trim();

/** A colour of the page in six hex digits, to which two more can be added for transparency. */
const colour = (name) => cssValue(document.documentElement, name).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
const font = (pixels) => `${pixels}px ${getComputedStyle(document.body).fontFamily}`;

/** Runs `paint` with the canvas clipped to the plotting area and the margin above it. */
function inside(plot, paint) {
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, 0, bbox.width, bbox.top + bbox.height);
  ctx.clip();
  ctx.font = font(11 * uPlot.pxRatio);
  ctx.textAlign = "left";
  ctx.textBaseline = "top";
  paint(ctx, bbox, (time) => plot.valToPos(time, "x", true), uPlot.pxRatio);
  ctx.restore();
}

function paintBands(plot, bands, named) {
  inside(plot, (ctx, box, xOf, pixel) => {
    const red = colour("red");
    const taken = [];
    // A label is left out where it would run into an earlier one.
    function label(text, x) {
      const width = ctx.measureText(text).width;
      const left = Math.min(x, box.left + box.width - width);
      const right = left + width + 5 * pixel;
      if (named && x <= box.left + box.width && taken.every(([from, to]) => right <= from || left >= to)) {
        ctx.fillText(text, left, box.top - 13 * pixel);
        taken.push([left, right]);
      }
    }
    for (const band of bands) {
      const left = xOf(band.from);
      ctx.fillStyle = `${red}12`;
      for (const end of [band.to, band.until]) {
        ctx.fillRect(left, box.top, xOf(end) - left, box.height);
      }
      ctx.fillStyle = red;
      ctx.fillRect(left, box.top, pixel, box.height);
      if (xOf(band.until) >= box.left) {
        label(band.label, Math.max(left, box.left));
      }
    }
    ctx.fillStyle = colour("muted");
    for (const mark of bands.flatMap((band) => band.marks).filter(({ at }) => xOf(at) >= box.left)) {
      ctx.fillRect(xOf(mark.at), box.top, pixel, box.height);
      label(mark.label, xOf(mark.at));
    }
  });
}

/** Shades each category that did not pass, so that its figures are not read as sound ones. */
function paintVerdicts(plot, categories) {
  inside(plot, (ctx, box, xOf) => {
    categories.forEach(({ verdict }, index) => {
      if (verdict in VERDICT_SIGNS) {
        ctx.fillStyle = `${colour(verdict === "fail" ? "red" : "amber")}22`;
        ctx.fillRect(xOf(index - 0.3), box.top, xOf(0.6) - xOf(0), box.height);
      }
    });
  });
}

function paintLanes(plot, lanes, figure) {
  const fills = {};
  const fillOf = (state) => (fills[state] ??= cssValue(figure.querySelector(`.state-${state}`), "state"));
  inside(plot, (ctx, box, xOf, pixel) => {
    const row = box.height / lanes.length;
    const nameHeight = row >= 26 * pixel ? 15 * pixel : 0;
    lanes.forEach((lane, index) => {
      const top = box.top + index * row;
      for (const span of lane.spans) {
        const left = xOf(span.startMillis / 1000);
        const width = Math.max(pixel, xOf(span.endMillis / 1000) - left);
        ctx.fillStyle = fillOf(span.state);
        ctx.fillRect(left, top + nameHeight, width, (row - nameHeight) * 0.8);
      }
      if (nameHeight) {
        ctx.fillStyle = colour("ink");
        ctx.fillText(lane.instance, box.left + 3 * pixel, top + 2 * pixel);
      }
    });
  });
}

/** Names the instance under the pointer and its state, which thin lanes cannot show. */
function describeLane(plot, lanes) {
  const { left, top } = plot.cursor;
  const lane = lanes[Math.floor((top / plot.over.clientHeight) * lanes.length)];
  const at = plot.posToVal(left, "x") * 1000;
  const span = lane?.spans.find((each) => each.startMillis <= at && at < each.endMillis);
  plot.over.title = span
    ? `${lane.instance}: ${span.state.replace("-", " ")}, ${seconds(span.startMillis / 1000)} to ${seconds(span.endMillis / 1000)}`
    : "";
}
