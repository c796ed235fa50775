// The dialog that sends a command, and the list of answers. A command goes on when its dialog is
// closed, so each has a line of its own, and only touches the dialog that it was sent from.
import { call } from "./api.js";
import { $, show, sync, write } from "./dom.js";

const ANSWER_MILLIS = 90_000;

/** What the dialog was last opened for. */
let asked = {};
/** The lines of the list, newest first. */
let results = [];
let sent = 0;

function drawResults() {
  sync($("result"), "answer", results, (result) => result.id, (element, result) => {
    element.className = `notice ${result.tone}`;
    element.querySelector("button").hidden = result.tone === "starting";
    element.querySelector("button").onclick = () => forget((each) => each === result);
    write(element, { command: result.command, message: result.message });
  });
}

function forget(which) {
  results = results.filter((result) => !which(result));
  drawResults();
}

/** An earlier success must not stand beside news that may undo it. */
export function forgetSuccesses() {
  forget((result) => result.tone === "online");
}

function rollbackEffect(status, name) {
  const { rollbackRestores, rollbackStops } = status.groups.find((group) => group.group === name);
  const count = (version) =>
    status.instances.filter((row) => row.group === name && row.version === version && row.goal !== "offline").length;
  const stops = rollbackStops.map((version) => `${version} (${count(version)} consuming)`).join(" and ");
  return `All the work goes back to ${rollbackRestores.join(" and ")}. Goes offline: ${stops || "nothing"}.`;
}

function setSending(sending) {
  $("send").disabled = sending;
  $("fields").disabled = sending;
  $("progress").hidden = !sending;
  $("cancel").textContent = sending ? "Close" : "Cancel";
}

export function ask(button, status) {
  const near = (name) => button.closest(`[data-${name}]`)?.dataset[name];
  const kind = button.dataset.ask;
  const whom = { group: near("group"), version: near("version"), instance: near("instance") };
  const part = whom.instance ?? (whom.version === undefined ? "group" : `version ${whom.version}`);
  const label = part === "group" ? `group ${whom.group}` : `${part} in ${whom.group}`;
  const questions = { steer: `Steer ${label}`, canary: `Give a share to ${label}`, rollback: `Roll back ${label}` };
  asked = { kind, whom, label };
  $("command").reset();
  $("question").textContent = questions[kind];
  show($("effect"), kind === "rollback" ? rollbackEffect(status, whom.group) : "");
  $("action-field").hidden = kind !== "steer";
  $("share-field").hidden = kind !== "canary";
  $("force-field").hidden = true;
  $("operator").value = localStorage.operator ?? "";
  show($("refusal"), "");
  setSending(false);
  $("dialog").showModal();
}

function describe(code, answer) {
  if (code === 200) {
    return { tone: answer.complete ? "online" : "degraded", message: answer.message };
  }
  const doubt = code === 0 || code >= 500 ? "It may or may not have taken effect." : "Refused.";
  return { tone: "bad", message: `${doubt} ${answer.message}` };
}

async function send() {
  const from = asked;
  const command = {
    ...from.whom,
    action: from.kind === "steer" ? $("action").value : from.kind,
    share: `${$("share").value}%`,
    operator: $("operator").value,
    reason: $("reason").value,
    force: $("force").checked,
  };
  localStorage.operator = command.operator;
  const what = command.action + (from.kind === "canary" ? ` ${command.share}` : "") + (command.force ? " (forced)" : "");
  const result = {
    id: ++sent,
    command: `${new Date().toLocaleTimeString("sv-SE")} ${what}, ${from.label}:`,
    tone: "starting",
    message: "In progress…",
  };
  results.unshift(result);
  forgetSuccesses();
  setSending(true);
  const { code, answer } = await call("api/command", command, ANSWER_MILLIS);
  Object.assign(result, describe(code, answer));
  const inDialog = asked === from && $("dialog").open;
  if (inDialog && code === 200) {
    $("dialog").close();
  } else if (inDialog) {
    setSending(false);
    show($("refusal"), result.message);
    $("force-field").hidden = !answer.forcible && !$("force").checked;
  }
  // A refusal that the dialog shows changed nothing, and needs no line too.
  forget((each) => each === result && inDialog && code >= 400 && code < 500);
}

$("cancel").addEventListener("click", () => $("dialog").close());
$("command").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
// Force was agreed to for one command, not for another that is then chosen.
for (const id of ["action", "share"]) {
  $(id).addEventListener("change", () => {
    $("force").checked = false;
  });
}
