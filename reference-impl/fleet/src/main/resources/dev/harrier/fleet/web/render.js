// Draws the groups and their instances.
import { $, sync, write } from "./dom.js";

const STALLED_MILLIS = 5000;
const number = (value) => value.toLocaleString("en-US", { maximumFractionDigits: value < 10 ? 1 : 0 });
const sum = (rows) => rows.reduce((total, row) => total + row.rate, 0);
const consumes = (row) => row.state === "online" || row.state === "degraded";

export const keyOf = (row) => JSON.stringify([row.group, row.instance]);

let earlier = new Map();

/** Adds each instance's messages a second, between its last two heartbeats that were seen. */
function withRates(instances) {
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
  const troubled = stalled || row.state === "wedged" || row.problem !== "";
  const heading = row.state === row.goal || (row.state === "wedged" && row.goal !== "offline") ? "" : ` → ${row.goal}`;
  element.dataset.instance = row.instance;
  element.classList.toggle("troubled", troubled);
  element.querySelector(".badge").className = `badge ${troubled ? "bad" : row.state}`;
  write(element, {
    instance: row.instance,
    state: row.state + heading + (stalled ? `, stalled ${number(row.stalledMillis / 1000)} s` : ""),
    problem: row.problem,
    version: row.version,
    rate: `${number(row.rate)}/s`,
    held: number(row.held),
    handling: `${number(row.handlingMillis)} ms`,
    cpu: `${number(row.cpu * 100)}%`,
  });
}

function fillSilent(element, { instance, heartbeatMillis }) {
  element.dataset.instance = instance;
  write(element, { instance, problem: `last heard at ${new Date(heartbeatMillis).toLocaleTimeString("sv-SE")}` });
}

function fillVersion(element, version, group, rows) {
  const own = rows.filter((row) => row.version === version);
  const total = sum(rows);
  const share = total > 0 ? sum(own) / total : 0;
  const work = total > 0 ? `${Math.round(share * 100)}% of the work, ` : "";
  const excluded = group.excluded.includes(version) && !own.some(consumes);
  element.dataset.version = version;
  element.querySelector("progress").value = share;
  element.querySelector('[data-ask="canary"]').hidden = own.length === rows.length;
  write(element, {
    version: version + (version === group.canary ? " (canary)" : ""),
    share: excluded ? "offline until it is named" : `${work}${own.filter(consumes).length} of ${own.length} consuming`,
  });
}

function fillGroup(element, group, rows, silent) {
  const versions = [...new Set(rows.map((row) => row.version))].sort();
  element.dataset.group = group.group;
  element.classList.toggle("troubled", group.problems.length > 0);
  element.querySelector('[data-ask="rollback"]').hidden = group.canary === null;
  write(element, {
    group: group.group,
    consuming: `${group.consuming} of ${group.instances + silent.length}`,
    depth: group.depth === null ? "unknown" : number(group.depth),
    rate: `${number(sum(rows))}/s`,
    queues: group.queues.join(", ") || "unknown",
  });
  const fill = (item, version) => fillVersion(item, version, group, rows);
  sync(element.querySelector(".versions"), "version", versions, String, fill);
  sync(element.querySelector(".silent"), "silent", silent, keyOf, fillSilent);
  sync(element.querySelector(".listed"), "instance", rows, keyOf, fillInstance);
}

export function render(status) {
  const rows = withRates(status.instances);
  const within = (items, { group }) => items.filter((item) => item.group === group);
  const fill = (element, group) => fillGroup(element, group, within(rows, group), within(status.silent, group));
  $("empty").hidden = status.groups.length > 0;
  sync($("groups"), "group", status.groups, ({ group }) => group, fill);
}
