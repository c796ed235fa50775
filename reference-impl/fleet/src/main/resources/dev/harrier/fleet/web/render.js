// Draws the fleet. Elements are kept between two draws, so that focus and clicks survive, and all
// that comes from the server is set as text.

const STALLED_MILLIS = 5000;
const number = (value) => value.toLocaleString("en-US", { maximumFractionDigits: value < 10 ? 1 : 0 });
const sum = (rows) => rows.reduce((total, row) => total + row.rate, 0);
const consumes = (row) => row.state === "online" || row.state === "degraded";

/** Makes `parent` hold one copy of a template for each item, in order. */
function sync(parent, template, items, keyOf, fill) {
  const spare = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  const elements = items.map((item) => {
    const key = JSON.stringify(keyOf(item));
    const element = spare.get(key) ?? document.getElementById(template).content.firstElementChild.cloneNode(true);
    spare.delete(key);
    element.dataset.key = key;
    fill(element, item);
    return element;
  });
  for (const child of [...parent.children].filter((each) => !elements.includes(each))) {
    child.remove();
  }
  elements.forEach((element, index) => {
    if (parent.children[index] !== element) {
      parent.insertBefore(element, parent.children[index] ?? null);
    }
  });
}

function write(element, texts) {
  for (const [name, text] of Object.entries(texts)) {
    const place = element.querySelector(`[data-text="${name}"]`);
    if (place.textContent !== text) {
      place.textContent = text;
    }
  }
}

let earlier = new Map();

/** Adds each instance's messages a second, between its last two heartbeats that were seen. */
function withRates(instances) {
  const keyOf = (row) => JSON.stringify([row.group, row.instance]);
  const rows = instances.map((row) => {
    const before = earlier.get(keyOf(row)) ?? { ...row, rate: 0 };
    const millis = row.heartbeatMillis - before.heartbeatMillis;
    return { ...row, rate: millis > 0 ? (Math.max(0, row.applied - before.applied) * 1000) / millis : before.rate };
  });
  earlier = new Map(rows.map((row) => [keyOf(row), row]));
  return rows;
}

function fillInstance(element, row) {
  const stalled = row.stalledMillis >= STALLED_MILLIS;
  const heading = row.state === row.goal ? "" : ` → ${row.goal}`;
  element.dataset.instance = row.instance;
  element.querySelector(".badge").className = `badge ${stalled ? "bad" : row.state}`;
  write(element, {
    instance: row.instance,
    state: row.state + heading + (stalled ? `, stalled ${number(row.stalledMillis / 1000)} s` : ""),
    version: row.version,
    rate: `${number(row.rate)}/s`,
    held: number(row.held),
    handling: `${number(row.handlingMillis)} ms`,
    cpu: `${number(row.cpu * 100)}%`,
  });
}

function fillGroup(element, group, rows) {
  const total = sum(rows);
  const versions = [...new Set(rows.map((row) => row.version))].sort();
  element.dataset.group = group.group;
  element.querySelector('[data-ask="rollback"]').hidden = group.canary === null;
  write(element, {
    group: group.group,
    consuming: `${group.consuming} of ${group.instances}`,
    depth: group.depth === null ? "unknown" : number(group.depth),
    rate: `${number(total)}/s`,
    queues: group.queues.join(", "),
  });
  sync(element.querySelector(".versions"), "version", versions, String, (item, version) => {
    const own = rows.filter((row) => row.version === version);
    const share = total > 0 ? sum(own) / total : 0;
    const work = total > 0 ? `${Math.round(share * 100)}% of the work, ` : "";
    item.dataset.version = version;
    item.querySelector("progress").value = share;
    item.querySelector('[data-ask="canary"]').hidden = versions.length < 2;
    write(item, {
      version: version + (version === group.canary ? " (canary)" : ""),
      share: `${work}${own.filter(consumes).length} of ${own.length} consuming`,
    });
  });
  sync(element.querySelector("tbody"), "instance", rows, (row) => row.instance, fillInstance);
}

function fillEntry(element, { timeMillis, target, what, operator, reason }) {
  write(element, { time: new Date(timeMillis).toLocaleString("sv-SE"), target, what, operator, reason });
}

export function render({ status, audit }) {
  const rows = withRates(status.instances);
  const rowsOf = ({ group }) => rows.filter((row) => row.group === group);
  const fill = (element, group) => fillGroup(element, group, rowsOf(group));
  document.getElementById("empty").hidden = rows.length > 0;
  sync(document.getElementById("groups"), "group", status.groups, ({ group }) => group, fill);
  sync(document.getElementById("audit"), "entry", [...audit].reverse(), Object.values, fillEntry);
}
