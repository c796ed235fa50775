// How each kind of axis is scaled and labelled. The keys are Chart.X and Chart.Y in Java.

const number = (value) =>
  value.toLocaleString("en-US", Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
const compact = (value) => value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const millis = (value) => (value < 999.5 ? `${number(value)} ms` : `${number(value / 1000)} s`);
const seconds = (value) => `${+value.toFixed(2)} s`;
const shorten = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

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
const fromZero = { range: (_, min, max) => [0, max > 0 ? max * 1.1 : 1] };
const wholeSteps = decades(1, 1e12, [1, 2, 5]);

const X_AXES = {
  SECONDS: () => ({ value: seconds, scale: { time: false }, axis: { space: 70 } }),
  PERCENTILE: () => ({
    value: percentile,
    scale: { time: false, distr: 3, range: (_, min, max) => [1, Math.max(10, max)] },
    axis: {
      splits: (plot, _, min, max) => [...(plot.width > 500 ? [2] : []), ...decades(10, max, [1])],
      filter: keepAll,
    },
  }),
  RELEASE: ({ releases }) => ({
    value: (index) => releases[index] ?? "",
    tick: (index) => shorten(releases[index] ?? "", 12),
    scale: { time: false, range: [-0.4, releases.length - 0.6] },
    axis: { incrs: wholeSteps, space: 56 },
  }),
};

const Y_AXES = {
  LOG_MILLIS: {
    value: millis,
    scale: { distr: 3, range: logRange },
    axis: { splits: (plot, _, min, max) => decades(min, max, max / min > 100 ? [1] : [1, 2, 5]), filter: keepAll },
  },
  MILLIS: { value: millis, scale: fromZero },
  RATE: { value: (rate) => `${number(rate)}/s`, tick: (rate) => `${compact(rate)}/s`, scale: fromZero },
  COUNT: { value: number, tick: compact, scale: fromZero, axis: { incrs: wholeSteps } },
  LANES: { value: number, scale: { range: [0, 1] }, axis: { splits: () => [] } },
};
