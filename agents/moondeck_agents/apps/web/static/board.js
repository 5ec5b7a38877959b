// The picture, its tips, and moving by clicks and by dragging.
// A move's `clicks` are the key of its piece, then those of its targets.

import { byId, drawn, moveButton, picture } from "./common.js";

const board = byId("board"), tip = byId("tip"), menu = byId("menu");
const tips = new WeakMap();
const DRAG_PIXELS = 6;
let moves = [], play = () => {}, chosen = [], drag = null, dropped = false;

const movesOf = (key) => moves.filter((move) => key && move.clicks[0] === key);
const pieces = () => [...board.querySelectorAll("[data-key]")];
const targetsOf = (some) => some.flatMap((move) => move.clicks.slice(1));
const reaching = (some, keys) => some.find((move) => move.clicks.slice(1).some((key) => keys.includes(key)));

export function showBoard(svg, legalMoves = [], onPlay = () => {}) {
  const table = picture(svg);
  for (const title of table.querySelectorAll("title")) {
    tips.set(title.parentNode, title.textContent);
    title.parentNode.setAttribute("aria-label", title.textContent);
    title.remove();
  }
  board.replaceChildren(table);
  [moves, play, tip.hidden] = [legalMoves, onPlay, true];
  deselect();
  const named = new Set(moves.flatMap((move) => move.clicks));
  const boxes = pieces().filter((piece) => named.has(piece.dataset.key)).map((piece) => [piece, piece.getBBox()]);
  for (const [piece, { x, y, width, height }] of boxes) {
    const box = { x: x + 1, y: y + 1, width: width - 2, height: height - 2 };
    const base = piece.firstElementChild, round = height < 32 || 2 * base?.getAttribute("rx") >= height - 1;
    piece.classList.toggle("outline", base?.getAttribute("fill") === "none");
    piece.append(drawn("rect", { class: "halo", ...box, rx: round ? height / 2 : 7 }));
  }
  light("playable", moves.map((move) => move.clicks[0]));
  light("draggable", moves.filter((move) => move.clicks.length > 1).map((move) => move.clicks[0]));
}

export function light(className, keys) {
  for (const piece of pieces()) piece.classList.toggle(className, keys.includes(piece.dataset.key));
}

export function deselect() {
  drag?.ghost?.remove();
  drag = null;
  light("lifted", []);
  choose([]);
}

function choose(candidates, event) {
  chosen = candidates;
  light("target", targetsOf(chosen));
  menu.replaceChildren(...chosen.map((move, place) => moveButton(move, place, play)));
  menu.hidden = !chosen.length;
  if (chosen.length) {
    tip.hidden = true;
    placeBeside(menu, event);
    (menu.querySelector(".advised") ?? menu.firstChild).focus();
  }
}

function placeBeside(box, { clientX, clientY }) {
  box.style.left = "0";
  box.style.left = `${Math.max(Math.min(clientX + 14, innerWidth - box.offsetWidth - 6), 0)}px`;
  box.style.top = `${Math.max(Math.min(clientY + 14, innerHeight - box.offsetHeight - 6), 0)}px`;
}

// From the top down. A piece with no key, such as a figure on a destination, does not stand in the way.
function piecesUnder({ clientX, clientY }) {
  return document.elementsFromPoint(clientX, clientY).map((node) => node.closest("[data-key]")).filter(Boolean);
}

const keysUnder = (event) => piecesUnder(event).map((piece) => piece.dataset.key);

// A piece that goes to a place waits for a second click: there, or on itself if it has only that move.
board.addEventListener("click", (event) => {
  if (dropped) return;
  const keys = keysUnder(event), candidates = movesOf(keys[0]), [only] = candidates.length === 1 ? candidates : [];
  const completed = reaching(chosen, keys);
  if (completed) play(completed, event);
  else if (only && chosen.includes(only)) play(only, { detail: 1 }); // the first click only chose it
  else if (only?.clicks.length === 1) play(only, event);
  else if (event.detail <= 1) choose(candidates, event);
});

board.addEventListener("pointermove", (event) => {
  const piece = event.target.closest("svg > g");
  const offered = movesOf(keysUnder(event)[0]).map((move) => `▸ ${move.name}`);
  tip.textContent = [tips.get(piece), ...offered].filter(Boolean).join("\n");
  tip.hidden = !tip.textContent || !menu.hidden || Boolean(drag);
  if (!tip.hidden) placeBeside(tip, event);
});
board.addEventListener("pointerleave", () => (tip.hidden = true));

board.addEventListener("pointerdown", (event) => {
  const [piece] = piecesUnder(event);
  dropped = false;
  if (event.button === 0 && piece?.classList.contains("draggable")) drag = { piece, x: event.clientX, y: event.clientY };
});

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
  if (!drag.ghost && Math.hypot(dx, dy) >= DRAG_PIXELS) lift();
  const scale = board.firstChild.getScreenCTM().a;
  drag.ghost?.setAttribute("transform", `translate(${dx / scale} ${dy / scale})`);
});

document.addEventListener("pointerup", (event) => {
  if (!drag?.ghost) return (drag = null);
  const move = reaching(movesOf(drag.piece.dataset.key), keysUnder(event));
  deselect();
  if (move) play(move, { detail: 1 });
});
document.addEventListener("pointercancel", () => drag && deselect());

// The cards that lie on a card come along.
function lift() {
  const stack = [drag.piece];
  for (const piece of pieces().slice(pieces().indexOf(drag.piece) + 1)) {
    const [under, over] = [stack.at(-1), piece].map((each) => each.getBoundingClientRect());
    if (Math.abs(over.x - under.x) < 3 && over.y > under.y && over.y < under.bottom - 8) stack.push(piece);
  }
  choose([]);
  drag.ghost = drawn("g", { "pointer-events": "none" });
  drag.ghost.append(...stack.map((piece) => piece.cloneNode(true)));
  for (const copy of drag.ghost.children) delete copy.dataset.key;
  board.firstChild.append(drag.ghost);
  dropped = true; // the click that ends a drag is none
  light("lifted", stack.map((piece) => piece.dataset.key));
  light("target", targetsOf(movesOf(drag.piece.dataset.key)));
}
