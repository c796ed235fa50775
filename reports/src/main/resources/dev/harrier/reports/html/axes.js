// How each kind of axis is scaled and labelled. The keys are Chart.X and Chart.Y in Java.

const number = (value) =>
  value.toLocaleString("en-US", Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
const compact = (value) => value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const millis = (value) => (value < 999.5 ? `${number(value)} ms` : `${number(value / 1000)} s`);
const seconds = (value) => `${+value.toFixed(2)} s`;

/** The percentile that leaves one sample in `oneIn` beyond it. */
function percentile(oneIn) {
  const decimals = Math.max(0, Math.ceil(Math.log10(oneIn)) - 1);
  return `p${+(100 - 100 / oneIn).toFixed(decimals)}`;
}

/** The given multiples of each power of ten, from `min` to `max`. */
function decades(min, max, multiples) {
  const ticks = [];
  for (let power = Math.floor(Math.log10(min)); 10 ** power <= max; power++) {
    ticks.push(...multiples.map((multiple) => +(multiple * 10 ** power).toPrecision(1)));
  }
  return ticks.filter((tick) => tick >= min && tick <= max);
}

function logRange(_, min, max) {
  if (min == null) {
    return [1, 10];
  }
  const ticks = decades(min / 10, max * 10, [1, 2, 5]);
  return [ticks.findLast((tick) => tick < min), ticks.find((tick) => tick > max)];
}

const keepAll = (_, ticks) => ticks;
const fromZero = { range: (_plot, _min, max) => [0, max > 0 ? max * 1.1 : 1] };
const wholeSteps = decades(1, 1e12, [1, 2, 5]);

const VERDICT_SIGNS = { fail: "✗", inconclusive: "?" };

/** Names every category, on a slant where the labels would otherwise run into each other. */
function categoryAxis({ categories }) {
  const signed = (category, text) => `${VERDICT_SIGNS[category?.verdict] ?? ""} ${category?.[text] ?? ""}`.trim();
  const labelPixels = 6.5 * Math.max(...categories.map((category) => signed(category, "label").length));
  const room = (plot) => (plot.width - 80) / categories.length;
  const crowded = (plot) => room(plot) < labelPixels + 8;
  return {
    value: (index) => signed(categories[index], "name"),
    tick: (index) => signed(categories[index], "label"),
    scale: { time: false, range: [-0.4, categories.length - 0.6] },
    axis: {
      space: 1,
      // Slanted labels need a line's height each, and with less only every nth is named.
      splits: (plot) => [...categories.keys()].filter((index) => index % Math.ceil(16 / Math.max(1, room(plot))) === 0),
      rotate: (plot) => (crowded(plot) ? 45 : 0),
      size: (plot) => (crowded(plot) ? 20 + 0.7 * Math.min(labelPixels, 120) : 26),
    },
  };
}

const X_AXES = {
  SECONDS: () => ({ value: seconds, scale: { time: false }, axis: { space: 70 } }),
  PERCENTILE: () => ({
    value: percentile,
    scale: { time: false, distr: 3, range: (_plot, _min, max) => [1, Math.max(10, max)] },
    axis: {
      splits: (plot, _axis, _min, max) => [...(plot.width > 500 ? [2] : []), ...decades(10, max, [1])],
      filter: keepAll,
    },
  }),
  CATEGORY: categoryAxis,
};

const Y_AXES = {
  LOG_MILLIS: {
    value: millis,
    scale: { distr: 3, range: logRange },
    axis: { splits: (_plot, _axis, min, max) => decades(min, max, max / min > 100 ? [1] : [1, 2, 5]), filter: keepAll },
  },
  MILLIS: { value: millis, scale: fromZero },
  RATE: { value: (rate) => `${number(rate)}/s`, tick: (rate) => `${compact(rate)}/s`, scale: fromZero },
  COUNT: { value: number, tick: compact, scale: fromZero, axis: { incrs: wholeSteps } },
  LANES: { value: number, scale: { range: [0, 1] }, axis: { splits: () => [] } },
};
