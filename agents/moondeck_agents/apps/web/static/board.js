// The picture, its tips, and moving by clicks. A move's `clicks` are the key of its piece, then those of its targets.

import { byId, drawn, moveRow } from "./common.js";

const board = byId("board"), tip = byId("tip"), menu = byId("menu");
const tips = new WeakMap();
let moves = [], play = () => {}, chosen = [];

const movesOf = (key) => moves.filter((move) => key && move.clicks[0] === key);

export function showBoard(svg, legalMoves = [], onPlay = () => {}) {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  for (const title of picture.querySelectorAll("title")) {
    tips.set(title.parentNode, title.textContent);
    title.parentNode.setAttribute("aria-label", title.textContent);
    title.remove();
  }
  board.replaceChildren(picture);
  [moves, play, tip.hidden] = [legalMoves, onPlay, true];
  choose([]);
  const named = new Set(moves.flatMap((move) => move.clicks));
  const boxes = pieces().filter((piece) => named.has(piece.dataset.key)).map((piece) => [piece, piece.getBBox()]);
  for (const [piece, { x, y, width, height }] of boxes) {
    const box = { x: x + 1, y: y + 1, width: width - 2, height: height - 2 };
    const base = piece.firstElementChild, round = height < 32 || 2 * base?.getAttribute("rx") >= height - 1;
    piece.classList.toggle("outline", base?.getAttribute("fill") === "none");
    piece.append(drawn("rect", { class: "halo", ...box, rx: round ? height / 2 : 7 }));
  }
  light("playable", moves.map((move) => move.clicks[0]));
}

export function light(className, keys) {
  for (const piece of pieces()) piece.classList.toggle(className, keys.includes(piece.dataset.key));
}

const pieces = () => [...board.querySelectorAll("[data-key]")];

function choose(candidates, event) {
  chosen = candidates;
  light("target", chosen.flatMap((move) => move.clicks.slice(1)));
  menu.replaceChildren(...chosen.map((move) => {
    return Object.assign(moveRow("button", move.name), { onclick: (click) => play(move, click) });
  }));
  menu.hidden = !chosen.length;
  if (chosen.length) {
    tip.hidden = true;
    placeBeside(menu, event);
    menu.firstChild.focus();
  }
}

function placeBeside(box, { clientX, clientY }) {
  box.style.left = "0";
  box.style.left = `${Math.max(Math.min(clientX + 14, innerWidth - box.offsetWidth - 6), 0)}px`;
  box.style.top = `${Math.max(Math.min(clientY + 14, innerHeight - box.offsetHeight - 6), 0)}px`;
}

// From the top down. A piece with no key, such as a figure on a destination, does not stand in the way.
function keysUnder({ clientX, clientY }) {
  const under = document.elementsFromPoint(clientX, clientY).map((node) => node.closest("[data-key]"));
  return under.filter(Boolean).map((piece) => piece.dataset.key);
}

board.addEventListener("click", (event) => {
  const keys = keysUnder(event);
  const completed = chosen.find((move) => move.clicks.slice(1).some((key) => keys.includes(key)));
  const candidates = completed ? [completed] : movesOf(keys[0]);
  if (candidates.length === 1) play(candidates[0], event);
  else choose(candidates, event);
});

board.addEventListener("pointermove", (event) => {
  const piece = event.target.closest("svg > g");
  const offered = movesOf(keysUnder(event)[0]).map((move) => `▸ ${move.name}`);
  tip.textContent = [tips.get(piece), ...offered].filter(Boolean).join("\n");
  tip.hidden = !tip.textContent || !menu.hidden;
  if (!tip.hidden) placeBeside(tip, event);
});
board.addEventListener("pointerleave", () => (tip.hidden = true));
document.addEventListener("keydown", (event) => event.key === "Escape" && choose([]));
