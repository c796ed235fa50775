// Keeps the page current, and sends commands. The token lives in this tab alone.
import { render } from "./render.js";

const REFRESH_MILLIS = 1000;
const $ = (id) => document.getElementById(id);

async function call(path, body, timeoutMillis) {
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${sessionStorage.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMillis),
    });
    return { code: response.status, answer: await response.json() };
  } catch {
    return { code: 0, answer: { message: "The console's server does not answer." } };
  }
}

function show(element, text) {
  element.hidden = !text;
  element.textContent = text;
}

function link(text, tone) {
  $("link").textContent = text;
  $("link").className = `badge ${tone}`;
}

function signOut(why) {
  sessionStorage.removeItem("token");
  $("login").hidden = false;
  $("fleet").hidden = true;
  show($("problem"), why);
  link("locked", "offline");
}

async function refresh() {
  if (!sessionStorage.token) {
    return;
  }
  const { code, answer } = await call("api/state", undefined, 8000);
  if (code === 401) {
    signOut(answer.message);
    return;
  }
  const live = code === 200;
  $("login").hidden = true;
  $("fleet").classList.toggle("stale", !live);
  link(live ? "live" : "out of date", live ? "online" : "bad");
  show($("problem"), live ? "" : `The fleet cannot be seen, and may well be working. ${answer.message}`);
  if (live) {
    $("fleet").hidden = false;
    render(answer);
  }
}

function signIn(token) {
  if (/^[!-~]+$/.test(token)) {
    sessionStorage.token = token;
  } else {
    signOut("The token is missing or wrong.");
  }
}

/** The address's fragment never reaches a server, and is wiped from the history at once. */
function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) {
    signIn(token);
    history.replaceState(null, "", location.pathname);
  }
}

let asked = {};

function ask(button) {
  const near = (name) => button.closest(`[data-${name}]`)?.dataset[name];
  asked = { kind: button.dataset.ask, group: near("group"), version: near("version"), instance: near("instance") };
  const whom = asked.instance ?? (asked.version ? `version ${asked.version}` : `group ${asked.group}`);
  const questions = { steer: `Steer ${whom}`, canary: `Give ${whom} a share`, rollback: `Roll back ${whom}` };
  $("command").reset();
  $("question").textContent = questions[asked.kind];
  $("action-field").hidden = asked.kind !== "steer";
  $("share-field").hidden = asked.kind !== "canary";
  $("force-field").hidden = true;
  $("operator").value = localStorage.operator ?? "";
  show($("refusal"), "");
  $("dialog").showModal();
}

async function send() {
  const { kind, ...whom } = asked;
  const command = {
    ...whom,
    action: kind === "steer" ? $("action").value : kind,
    share: `${$("share").value}%`,
    operator: $("operator").value,
    reason: $("reason").value,
    force: $("force").checked,
  };
  localStorage.operator = command.operator;
  $("send").disabled = true;
  const { code, answer } = await call("api/command", command, 90_000);
  $("send").disabled = false;
  $("result").className = `notice ${answer.complete ? "online" : "degraded"}`;
  show($("result"), code === 200 || !$("dialog").open ? answer.message : "");
  if (code === 200) {
    $("dialog").close();
    await refresh();
  } else {
    show($("refusal"), answer.message);
    $("force-field").hidden = !answer.forcible;
  }
}

$("groups").addEventListener("click", ({ target }) => target.dataset.ask && ask(target));
$("cancel").addEventListener("click", () => $("dialog").close());
$("command").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
$("login").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn($("token").value.trim());
  $("login").reset();
  refresh();
});
addEventListener("hashchange", takeTokenFromAddress);

takeTokenFromAddress();
if (!sessionStorage.token) {
  signOut("");
}
for (;;) {
  await refresh();
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLIS));
}
