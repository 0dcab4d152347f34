// Finds the box, and comes back to its seat after a lock, a reload or a lost Wi-Fi.
"use strict";
/* exported inStep */

const PING_MS = 3000;
const BEAT_MS = 250;
const RETRY_MS = 1000;
const CONNECTING_PINGS = 3; // how long a socket may take to open

/** @type {Line | null} */
let line = null;
let inStep = false; // the view came over this very socket, so its question is the box's
let pingsMissed = 0;
let token = "";
let key = "";

const byName = /** @type {HTMLAnchorElement} */ (part("by-name"));
const hosts = [location.host];
if (byName.dataset.name) hosts.push(`${byName.dataset.name}:${location.port || 80}`);
let host = 0;

// What the browser keeps. With storage blocked, a seat lasts as long as the page.

/** @param {string} key */
function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // see above
  }
}

function connect() {
  if (document.hidden) return; // a tab in the background must not take the seat
  token = recall("token") || token; // another tab may have taken a seat since
  key = recall("key") || key;
  line?.drop();
  const secrets = { code: location.hash.slice(1), token, key };
  const mine = new Line(hosts[host], secrets, () => awake.state !== "untried");
  line = mine;
  inStep = false;
  pingsMissed = 0;
  mine.onmessage = receive;
  mine.onclose = () => {
    if (view?.final) return;
    lose();
    setTimeout(() => line === mine && connect(), RETRY_MS);
  };
}

/** The box may have another address by now, so its name is tried in turn. The seat is kept. */
function lose() {
  if (!line?.isTrusted) host = (host + 1) % hosts.length;
  inStep = false;
  showAway();
}

/** @param {View & {type: string, token: string}} message */
function receive(message) {
  if (message.type === "seat" && line?.isTrusted) {
    token = message.token;
    remember("token", token);
  } else if (message.type === "view") {
    const isBack = !inStep;
    inStep = true;
    if (message.key && line?.isTrusted) remember("key", (key = message.key));
    show(message);
    if (isBack) sendAnswer(); // one that was lost with the last socket
  }
}

/** After a lock, a socket can be dead and look open. */
function ping() {
  if (document.hidden || view?.final || !line) return;
  if (line.isConnecting && ++pingsMissed < CONNECTING_PINGS) return;
  if (line.heard && !line.isConnecting) {
    line.heard = false;
    line.send();
  } else {
    lose();
    connect();
  }
}

function showAway() {
  if (view?.name === undefined && !view?.form) return; // it has nothing to lose
  setText("away", view.words.away);
  document.body.classList.add("away");
}

byName.hidden = hosts.length < 2 || hosts[1] === location.host;
if (!byName.hidden) byName.href = `http://${hosts[1]}/${location.hash}`;
addEventListener("hashchange", connect); // a new scan into the same tab
addEventListener("pageshow", connect);
addEventListener("online", () => view?.final || connect());
document.addEventListener("visibilitychange", connect);
setInterval(ping, PING_MS);
setInterval(() => line?.beat(), BEAT_MS);
