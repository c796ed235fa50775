// What is painted besides lines: fault windows and the instances' lanes.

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
    let freeFrom = box.left;
    for (const band of bands) {
      const [left, right] = [xOf(band.from), xOf(band.to)];
      ctx.fillStyle = `${red}14`;
      ctx.fillRect(left, box.top, right - left, box.height);
      ctx.fillStyle = red;
      ctx.fillRect(left, box.top, pixel, box.height);
      const start = Math.max(left, box.left);
      if (named && right >= box.left && start >= freeFrom) {
        ctx.fillText(band.label, start, box.top - 13 * pixel);
        freeFrom = start + ctx.measureText(band.label).width + 5 * pixel;
      }
    }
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
