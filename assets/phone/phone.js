// Draws the view that the box sends, and sends back taps. It knows no game.
"use strict";
/* exported show */

/**
 * @typedef {{id: string, label: string, emblem: string, refusal: string, means: string}} Choice
 * @typedef {{title: string, emblem: string, text: string}} RoleCard
 * @typedef {{title: string, lines: {text: string, emblem: string, turning: boolean}[]}} Chapter
 * @typedef {{emblem: string, ink: number[]}} Sign
 * @typedef {object} View
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {string} title
 * @property {string} text
 * @property {string} note
 * @property {string} emblem
 * @property {string} layout
 * @property {Choice[]} choices
 * @property {string} chosen
 * @property {boolean} lock
 * @property {boolean} night
 * @property {Chapter[]} story
 * @property {number} seconds Left to choose in, or 0 with no clock.
 * @property {string} key What this page and the box know each other by.
 * @property {string} [name]
 * @property {Sign | null} [sign] The seat's own, as the box draws it.
 * @property {Record<string, Sign>} [signs] By the letters that stand for them in a story.
 * @property {number} [question]
 * @property {number} [serial]
 * @property {RoleCard | null} [card]
 * @property {boolean} [form] A seat is on offer.
 * @property {boolean} [named] That seat has its name already.
 * @property {boolean} [final] This page must not come back by itself, as another may have the seat.
 */

const AIM_MS = 350; // a tap this soon after a new question was meant for the one before
const READ_MS = 8000;
const MANY_NAMES = 12;
const SHORT_NAME = 10;
const SIGN = /(\p{Co})\u00a0/u; // as it stands before a name

/** @type {View | null} */
let view = null;
/** @type {{choice: string, serial: number} | null} The last answer, until the box has taken it. */
let sent = null;
let shownAt = 0;
let marked = "";
let unread = 0;

const typed = /** @type {HTMLInputElement} */ (part("typed"));
const awake = new StayAwake(/** @type {HTMLVideoElement} */ (part("film")), () => {
  line?.send();
  if (view) drawWords(view);
});

// Drawing

/** @param {View | null} shown */
function subject(shown) {
  // A tick on a name is no new question: the list stays where it is, and takes the next tap.
  const choices = shown?.choices.map((choice) => ({ ...choice, emblem: "" }));
  return JSON.stringify(shown && [shown.question, shown.title, choices, shown.story]);
}

/** @param {View} next */
function show(next) {
  const isNew = subject(next) !== subject(view);
  const isTickedAnew = JSON.stringify(next.choices) !== JSON.stringify(view?.choices);
  view = next;
  if (isNew || (next.serial ?? 0) >= (sent?.serial ?? 0)) sent = null;
  if (isNew || !next.lock) marked = next.chosen;
  drawGround(next);
  drawWords(next);
  if (!next.card || isNew) setText("spoken", "");
  if (!part("card").hidden) showRole();
  if (isNew) {
    shownAt = performance.now();
    drawChoices(next);
    drawStory(next);
    for (const id of ["main", "choices"]) part(id).scrollTo(0, 0);
    if (next.choices.length) part("title").focus({ preventScroll: true });
  }
  drawMark(next);
  if (isNew || isTickedAnew) fitAllWords();
}

function fitAllWords() {
  const texts = "h1, #text, footer button, #join, #choices span, #story h2, #story span";
  for (const box of document.querySelectorAll(texts)) fitWords(/** @type {HTMLElement} */ (box));
  if (view) drawMark(view);
}

/** @param {View} shown */
function drawGround(shown) {
  const body = document.body;
  body.className = shown.layout;
  body.classList.toggle("away", !inStep);
  body.classList.toggle("night", shown.night);
  body.classList.toggle("asks", shown.choices.length > 1 || shown.lock);
  body.classList.toggle("seated", Boolean(shown.card));
  body.classList.toggle("told", shown.story.length > 0);
  body.dataset.emblem = shown.emblem;
  setEmblem(part("emblem"), shown.emblem);
}

/** @param {View} shown */
function drawWords(shown) {
  document.documentElement.lang = shown.language;
  setText("name", shown.name ?? "");
  setEmblem(part("sign"), shown.sign?.emblem ?? "");
  part("sign").style.color = shown.sign ? `rgb(${shown.sign.ink})` : "";
  if (inStep) setText("away", "");
  setText("clock", shown.seconds ? String(shown.seconds) : "");
  setText("may-lock", awake.state === "cannot" && !shown.night ? shown.words.may_lock : "");
  part("advice").hidden = true;
  setText("title", shown.title);
  setText("text", shown.text);
  setText("label", shown.words.name);
  setText("read", shown.words.read_role);
  for (const word of ["join", "lock", "hold", "keep"]) setText(word, shown.words[word]);
  part("form").hidden = !shown.form;
  part("label").hidden = typed.hidden = typed.disabled = Boolean(shown.named);
  part("lock").hidden = !shown.lock;
  part("keep").hidden = !shown.story.length;
  part("hold").hidden = part("read").hidden = !shown.card;
}

/** @param {View} shown */
function drawChoices(shown) {
  const buttons = shown.choices.map((choice) => {
    const button = element("button", newEmblem(""), element("span", isolated(choice.label)));
    button.dataset.id = choice.id;
    button.onclick = () => tap(choice);
    return button;
  });
  const names = shown.choices.slice(0, -1); // the last one can have a row of its own
  const choices = part("choices");
  choices.hidden = !buttons.length;
  choices.classList.toggle("many", buttons.length > MANY_NAMES);
  choices.classList.toggle("short", names.every((choice) => choice.label.length <= SHORT_NAME));
  choices.replaceChildren(...buttons);
}

/** @param {View} shown */
function drawMark(shown) {
  shown.choices.forEach((choice, place) => {
    const button = /** @type {HTMLElement} */ (part("choices").children[place]);
    const isTicked = shown.layout === "names" && choice.emblem === "check";
    button.dataset.emblem = choice.emblem;
    setEmblem(button.children[0], choice.emblem);
    button.setAttribute("aria-pressed", String(isTicked || choice.id === marked));
    button.classList.toggle("sent", choice.id === sent?.choice);
  });
  const mark = shown.choices.find((choice) => choice.id === marked);
  const refusal = mark?.refusal;
  setText("note", refusal || (marked !== shown.chosen && mark?.means) || shown.note);
  part("lock").toggleAttribute("disabled", !marked || Boolean(refusal) || marked === shown.chosen);
  fitWords(part("note"));
  fit(part("prompt"));
  showIfMore();
}

/** The last row fades while there are names below it. */
function showIfMore() {
  const choices = part("choices");
  const below = choices.scrollHeight - choices.clientHeight - choices.scrollTop;
  choices.classList.toggle("more", below > 4);
}

/** @param {View} shown */
function drawStory(shown) {
  const story = part("story");
  story.replaceChildren();
  for (const chapter of shown.story) {
    story.append(element("h2", ...signed(chapter.title, shown)));
    for (const told of chapter.lines) {
      const words = element("span", ...signed(told.text, shown));
      const row = element("p", newEmblem(told.emblem), words);
      row.classList.toggle("turning", told.turning);
      story.append(row);
    }
  }
}

/**
 * @param {string} text
 * @param {View} shown
 */
function signed(text, shown) {
  return text.split(SIGN).map((piece) => {
    const sign = piece.length === 1 && shown.signs?.[piece];
    if (!sign) return isolated(piece);
    const drawn = newEmblem(sign.emblem);
    drawn.classList.add("sign");
    /** @type {HTMLElement} */ (drawn).style.color = `rgb(${sign.ink})`;
    return element("b", drawn, "\u2060"); // which keeps it on its name's line
  });
}

// The role

function showRole() {
  const card = view?.card;
  part("card").hidden = !card;
  if (!card) return;
  setEmblem(part("card-emblem"), card.emblem);
  setText("card-title", card.title);
  setText("card-text", card.text);
  fit(part("face"));
}

function hideRole() {
  part("card").hidden = true;
}

/** For a screen reader, whose user cannot hold and listen at once. Nothing shows. */
function readRole() {
  const card = view?.card;
  if (!card) return;
  setText("spoken", "");
  clearTimeout(unread);
  requestAnimationFrame(() => setText("spoken", `${card.title}. ${card.text}`));
  unread = setTimeout(() => setText("spoken", ""), READ_MS);
}

// Taps

/** @param {Choice} choice */
function tap(choice) {
  if (!view || performance.now() - shownAt < AIM_MS) return;
  if (view.lock) {
    marked = choice.id;
    drawMark(view);
  } else {
    answer(choice.id); // it is drawn as chosen once the box has taken it
  }
}

/** @param {string} choice */
function answer(choice) {
  if (!view) return;
  sent = { choice, serial: (sent?.serial ?? view.serial ?? 0) + 1 };
  sendAnswer();
  drawMark(view);
}

function sendAnswer() {
  if (sent && inStep) line?.send({ type: "answer", question: view?.question, ...sent });
}

/** As plain text, since Android blocks a page from an insecure one. It needs no box. */
function keep() {
  if (!view) return;
  const chapters = view.story.map((one) => [one.title, ...one.lines.map((told) => told.text)]);
  const text = [view.title, ...chapters.map((lines) => lines.join("\n"))].join("\n\n");
  const plain = isolated(text.replace(new RegExp(SIGN, "gu"), ""));
  const file = new Blob(["\ufeff", plain, "\n"], { type: "text/plain;charset=utf-8" });
  const href = URL.createObjectURL(file);
  Object.assign(element("a"), { href, download: "nattbord.txt" }).click();
}

/** @param {Event} event */
function join(event) {
  event.preventDefault();
  remember("name", typed.value);
  line?.send({ type: "join", name: typed.value });
  typed.blur(); // puts the keyboard away
}

typed.value = recall("name");
part("form").onsubmit = join;
part("lock").onclick = () => answer(marked);
part("keep").onclick = keep;
part("read").onclick = readRole;
part("hold").onpointerdown = showRole;
part("hold").oncontextmenu = (event) => event.preventDefault();
part("choices").onscroll = showIfMore;
for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, hideRole);
addEventListener("resize", fitAllWords);
document.addEventListener("visibilitychange", hideRole);
// Safari before 26.2 sends no "loadingdone".
document.fonts.forEach((font) => font.load().then(fitAllWords, () => {}));
