// The audit trail, one page at a time. Only the newest page changes, so only that is refreshed.
import { call } from "./api.js";
import { $, show, sync, write } from "./dom.js";

/** A filter may have the server read the whole trail, so its page is refreshed less often. */
const FILTERED_MILLIS = 10_000;
const TYPING_MILLIS = 200;

/** The cursor of each page from the newest to the one that is shown. */
let cursors = [undefined];
let older = null;
let requests = 0;
let loading = false;
let loadedAt = 0;
let typing;

function fillEntry(element, { timeMillis, target, what, operator, reason }) {
  write(element, { time: new Date(timeMillis).toLocaleString("sv-SE"), target, what, operator, reason });
}

async function load() {
  const request = ++requests;
  const query = { filter: $("filter").value, commandsOnly: $("commands-only").checked, cursor: cursors.at(-1) };
  loading = true;
  const { code, answer } = await call("api/audit", query, 8000);
  if (request !== requests) {
    return; // The operator has asked for another page since.
  }
  loading = false;
  loadedAt = performance.now();
  const entries = code === 200 ? answer.entries : [];
  older = code === 200 ? answer.older : null;
  sync($("audit"), "entry", entries, Object.values, fillEntry);
  show($("trail-note"), code === 200 ? (entries.length > 0 ? "" : "No entry.") : `The trail cannot be read. ${answer.message}`);
  $("newer").disabled = cursors.length === 1;
  $("older").disabled = older === null;
}

export function refreshTrail() {
  const due = $("filter").value === "" || performance.now() - loadedAt > FILTERED_MILLIS;
  if (cursors.length === 1 && due && !loading) {
    load();
  }
}

function turnTo(pages) {
  cursors = pages;
  $("newer").disabled = true;
  $("older").disabled = true;
  load();
}

$("older").addEventListener("click", () => turnTo([...cursors, older]));
$("newer").addEventListener("click", () => turnTo(cursors.slice(0, -1)));
$("commands-only").addEventListener("change", () => turnTo([undefined]));
$("filter").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => turnTo([undefined]), TYPING_MILLIS);
});
