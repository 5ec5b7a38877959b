// Playing. The server holds the games, and the address says which one this tab shows.

import { showBeliefs } from "./beliefs.js";
import { light, showBoard } from "./board.js";
import {
  ask, busy, byId, complain, element, isShortcut, logged, moveRow, opinionText, setText, showProbability,
} from "./common.js";

let about, view, lastPlayed;

export async function startPlay(given, id) {
  about = given;
  byId("message").maxLength = about.max_message;
  byId("message").addEventListener("keydown", (event) => event.key === "Escape" && event.target.blur());
  byId("undo").hidden = about.players > 1;
  byId("undo").onclick = () => change("undo");
  byId("give-up").onclick = () => confirm("Give this game up?") && change("give-up");
  byId("new-game").onclick = () => busy(async () => show(await ask("/api/games", {})));
  byId("games").onchange = (event) => busy(() => open(event.target.value));
  byId("save").onclick = () => Object.assign(element("a", ""), { href: `${path()}/replay`, download: "" }).click();
  byId("review").onclick = () => location.assign(`/?game=${view.id}&review&believer=${view.seat}`);
  byId("hint").onclick = () => {
    byId("hint").ariaPressed = byId("hint").ariaPressed !== "true";
    show(view);
  };
  document.addEventListener("keydown", onKey);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp().catch(complain));
  new ResizeObserver(() => (byId("log").scrollTop = byId("log").scrollHeight)).observe(byId("log"));
  const known = about.games.some((game) => game.id === id);
  await open(known ? id : about.games.at(-1).id);
  if (id && !known) setText("notice", "That game is no longer open. This is the latest one.");
}

const path = () => `/api/games/${view.id}`;
const open = async (id) => show(await ask(`/api/games/${id}`));

// The second half of a double click lands on the next position. It may repeat a move, as in drawing, and no more.
function play(move, click) {
  if (click.detail > 1 && move.name !== lastPlayed) return;
  lastPlayed = move.name;
  change("move", { action: move.action, message: move.listeners.length ? byId("message").value : "" });
}

// Another tab may have moved.
async function catchUp() {
  const latest = await ask(path());
  if (latest.id === view.id && latest.version > view.version) show(latest);
}

function change(verb, more) {
  return busy(async () => {
    try {
      show(await ask(`${path()}/${verb}`, { version: view.version, ...more }));
    } catch (error) {
      if (error.status !== 409) throw error;
      await catchUp();
      setText("notice", "This game had moved on in another tab, so nothing was done. This is its position now.");
    }
  });
}

function show(latest) {
  // What was typed for one audience must never go to the next.
  if (latest.id !== view?.id || latest.version !== view.version) byId("message").value = "";
  view = { ...latest };
  const over = Boolean(view.outcome);
  history.replaceState(null, "", `/?game=${view.id}`);
  document.body.dataset.version = view.version;
  byId("games").replaceChildren(...view.games.map(({ id, number, outcome }) => {
    return new Option(`Game ${number}${outcome && `: ${outcome}`}`, id, false, id === view.id);
  }));
  const enabled = { undo: view.can_undo, hint: !over, "give-up": !over, save: over, review: over };
  for (const [id, may] of Object.entries(enabled)) byId(id).disabled = !may;
  if (document.activeElement.closest("header")) document.activeElement.blur(); // or Enter would press it again
  setText("notice", "");
  setText("opinion", "");
  setText("choices-title", over ? `${view.outcome} The seed was ${view.seed}.` : "Your move: click, or ↑ ↓ and Enter");
  showBoard(view.svg, view.moves, play);
  showBeliefs(null, {});
  showMoves();
  showTalk();
  showLog();
  if (!over && byId("hint").ariaPressed === "true") showHint(view);
}

function showMoves() {
  byId("moves").replaceChildren(...view.moves.map((move, k) => {
    const row = moveRow("button", move.name);
    row.prepend(element("kbd", "", k < 9 ? k + 1 : ""));
    row.onclick = (event) => play(move, event);
    row.onpointerenter = row.onfocus = () => light("pointed", move.clicks);
    row.onpointerleave = row.onblur = () => light("pointed", []);
    return row;
  }));
  byId("moves").scrollTop = 0;
}

function showTalk() {
  const carriers = view.moves.filter((move) => move.listeners.length);
  byId("talk").hidden = !carriers.length;
  if (!carriers.length) return;
  const audiences = Map.groupBy(carriers, ({ listeners }) => {
    return listeners.length === about.players - 1 ? "everyone" : `player ${listeners.join(" and ")} alone`;
  });
  const offers = [...audiences].map(([who, moves]) => {
    return moves.length === view.moves.length ? who : `${who}, with ${moves.map((move) => move.name).join(" or ")}`;
  });
  setText("listeners", `A message to ${offers.join("; or to ")}`);
}

function showLog() {
  const log = byId("log");
  log.replaceChildren(...view.log.map((event, k) => logged("li", k < view.old_events ? "" : "fresh", event)));
  log.scrollTop = log.scrollHeight;
}

async function showHint(asked) {
  setText("opinion", `${about.agent} is thinking…`);
  const slow = `${about.agent} is thinking. The first hint after installing compiles, for up to a minute…`;
  const timer = setTimeout(() => view === asked && setText("opinion", slow), 3000);
  const hint = await ask(`${path()}/hint`, { version: asked.version }).catch((error) => {
    if (view === asked) setText("opinion", error.message);
  });
  clearTimeout(timer);
  if (!hint || view !== asked) return;
  const rows = byId("moves").children, best = hint.probabilities.indexOf(Math.max(...hint.probabilities));
  hint.probabilities.forEach((probability, k) => showProbability(rows[k], probability));
  setText("opinion", opinionText(about.agent, hint.value));
  const series = hint.beliefs && [{ step: 0, rows: hint.beliefs }];
  showBeliefs(series, { believer: view.seat, roleNames: about.role_names, step: 0, steps: 1 });
  light("advised", view.moves[best].clicks.slice(0, 1));
  if (document.activeElement !== byId("message")) rows[best].focus();
}

function onKey(event) {
  if (!isShortcut(event) || event.target.id === "log") return;
  const rows = [...byId(byId("menu").hidden ? "moves" : "menu").children];
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key], at = rows.indexOf(document.activeElement);
  if (direction) {
    event.preventDefault();
    rows.at(at < 0 ? Math.min(direction, 0) : (at + direction) % rows.length)?.focus();
  } else if (/^[1-9]$/.test(event.key) && !event.repeat) {
    byId("moves").children[event.key - 1]?.click();
  }
}
