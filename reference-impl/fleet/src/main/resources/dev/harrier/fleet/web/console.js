// Keeps the page current, and says when what it shows cannot be trusted.
import { call } from "./api.js";
import { ask, forgetSuccesses } from "./commands.js";
import { $, show } from "./dom.js";
import { keyOf, render } from "./render.js";
import { refreshTrail } from "./trail.js";

const REFRESH_MILLIS = 1000;
/** How long instances may take to be listed again after an outage. */
const RELISTED_MILLIS = 5000;
const MOST_NAMED = 5;

/** The last status that was drawn. */
let drawn = { groups: [], instances: [] };
/** From an outage until presence is whole: the instances from before it, and when it was last seen. */
let outage = null;

function link(text, tone) {
  $("link").textContent = text;
  $("link").className = `badge ${tone}`;
}

function warn(text, dismissible = false) {
  $("warning").hidden = !text;
  show($("problem"), text);
  $("dismiss").hidden = !dismissible;
}

function signOut(why) {
  sessionStorage.removeItem("token");
  $("login").hidden = false;
  $("fleet").hidden = true;
  show($("trouble"), "");
  warn(why);
  link("locked", "offline");
}

function noteOutage() {
  outage ??= { awaited: drawn.instances };
  forgetSuccesses();
}

function showOutage(cause) {
  noteOutage();
  outage.seenAt = performance.now();
  warn(`The fleet cannot be seen, and may well be working. What is shown is out of date. ${cause}`);
  show($("trouble"), "");
  link("out of date", "bad");
}

/** Keeps the warning up until every instance from before an outage is listed again. */
function checkPresence(status) {
  if (status.partial) {
    noteOutage();
  }
  const listed = new Set(status.instances.map(keyOf));
  const missing = (outage?.awaited ?? []).filter((row) => !listed.has(keyOf(row))).map((row) => row.instance);
  const early = status.partial || performance.now() - outage?.seenAt < RELISTED_MILLIS;
  if (!early && missing.length === 0) {
    outage = null;
  }
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : "";
  const who = missing.length === 0 ? "" : ` Not listed again: ${missing.slice(0, MOST_NAMED).join(", ")}${more}.`;
  warn(outage ? `The fleet can be seen again, but instances may be missing.${who}` : "", !early);
}

function showStatus(status) {
  checkPresence(status);
  const troubled = status.groups.filter((group) => group.problems.length > 0);
  show($("trouble"), troubled.map((group) => `${group.group}: ${group.problems.join(" ")}`).join("\n"));
  if (outage) {
    link("incomplete", "bad");
  } else if (troubled.length > 0) {
    link("in trouble", "bad");
  } else if (status.groups.length === 0) {
    link("no instances", "degraded");
  } else {
    link("live", "online");
  }
  drawn = status;
  $("fleet").hidden = false;
  render(status);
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
  $("login").hidden = true;
  $("fleet").classList.toggle("stale", code !== 200);
  if (code === 200) {
    showStatus(answer.status);
    refreshTrail();
  } else {
    showOutage(answer.message);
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

$("groups").addEventListener("click", ({ target }) => target.dataset.ask && ask(target, drawn));
$("dismiss").addEventListener("click", () => {
  outage = null;
  showStatus(drawn);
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
