// The parts of the page, and words that fit them. Everything is set as text, never as HTML.
"use strict";
/* exported setText, newEmblem, element, fit, fitWords */

const SMALLEST_PX = 11;
const SOFT_HYPHEN = "\u00ad";
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]+(?:[ \u200c]+[\u0590-\u08ff\ufb1d-\ufefc]+)*/g;

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  // A screen reader speaks whatever is written anew.
  if (part(id).textContent !== isolated(text)) part(id).textContent = isolated(text);
}

/**
 * @param {Element} svg
 * @param {string} name
 */
function setEmblem(svg, name) {
  svg.toggleAttribute("hidden", !name);
  svg.firstElementChild?.setAttribute("href", `#emblem-${name}`);
}

/** @param {string} name */
function newEmblem(name) {
  const svg = /** @type {Element} */ (part("emblem").cloneNode(true));
  svg.removeAttribute("id");
  setEmblem(svg, name);
  return svg;
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} content
 */
function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/**
 * Makes the text as small as it must be for a box of a fixed size.
 * @param {HTMLElement} box
 */
function fit(box) {
  box.style.fontSize = "";
  const usual = parseFloat(getComputedStyle(box).fontSize);
  for (let size = usual; size >= SMALLEST_PX; size *= 0.94) {
    if (size < usual) box.style.fontSize = `${size}px`;
    if (box.scrollHeight <= box.clientHeight + 2 && box.scrollWidth <= box.clientWidth) return;
  }
}

/**
 * Makes the text as small as it must be for its longest word, since few browsers can hyphenate
 * a name. Only a word that is too long even then is broken, with a hyphen.
 * @param {HTMLElement} box
 */
function fitWords(box) {
  box.style.fontSize = "";
  const text = (box.textContent ?? "").split(SOFT_HYPHEN).join("");
  if (text !== box.textContent) box.textContent = text;
  if (box.scrollWidth <= box.clientWidth) return;
  const usual = parseFloat(getComputedStyle(box).fontSize);
  const size = Math.floor((0.95 * usual * box.clientWidth) / box.scrollWidth);
  box.style.fontSize = `${Math.max(size, SMALLEST_PX)}px`;
  if (size >= SMALLEST_PX) return;
  const hyphenated = (/** @type {string} */ word) => [...word].join(SOFT_HYPHEN);
  box.textContent = text.replace(/[\p{L}\p{N}]{9,}/gu, hyphenated);
}

/**
 * A right-to-left name is set apart, or it would pull the number or the name beside it along.
 * @param {string} text
 */
function isolated(text) {
  return text.replace(RIGHT_TO_LEFT, "\u2068$&\u2069");
}
