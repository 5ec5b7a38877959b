// Playing. The server holds the games, and the address says which one this tab shows, and whether with hints.

import { showBeliefs } from "./beliefs.js";
import { deselect, light, showBoard } from "./board.js";
import {
  ask, busy, byId, complain, element, isShortcut, logged, moveButton, request, setInAddress, setText, showProbability,
} from "./common.js";
import { confirmed, withdrawQuestion } from "./confirm.js";
import { showForecast } from "./forecast.js";
import { endingText, showResults } from "./results.js";
import { showAbout } from "./rules.js";
import { openSetup, prepareSetup } from "./setup.js";

const tabs = new BroadcastChannel("moves");
let about, view, lastPlayed;

const path = () => `/api/games/${view.id}`;
const hinting = () => byId("hint").ariaPressed === "true";

export async function startPlay({ games, catalogue }, query) {
  prepareSetup(catalogue, (first) => open(first.id).then(() => tabs.postMessage("")));
  byId("new-game").onclick = () => busy(() => openSetup(about?.choices));
  byId("games").onchange = (event) => busy(() => open(event.target.value));
  byId("undo").onclick = (click) => click.detail <= 1 && change("undo");
  byId("give-up").onclick = () => confirmed("This ends the game, with no winner.", "Give up", () => change("give-up"));
  byId("save").onclick = () => busy(saveReplay);
  byId("review").onclick = () => location.assign(`/?game=${view.id}&review&believer=${view.seat}${hinting() ? "&hints=on" : ""}`);
  byId("hint").ariaPressed = query.has("hints");
  byId("hint").onclick = () => {
    byId("hint").ariaPressed = !hinting();
    show(view);
  };
  byId("message").addEventListener("keydown", (event) => event.key === "Escape" && event.target.blur());
  document.addEventListener("keydown", onKey);
  const wake = () => view && !document.hidden && catchUp().catch(complain);
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("focus", wake);
  tabs.onmessage = wake;
  new ResizeObserver(scrollLog).observe(byId("log"));

  const id = query.get("game"), known = games.some((game) => game.id === id);
  showControls(games);
  await (games.length ? open(known ? id : games.at(-1).id) : openSetup());
  if (id && !known) setText("notice", `That game is no longer open.${games.length ? " This is the latest one." : ""}`);
}

async function open(id) {
  const [facts, latest] = await Promise.all([ask(`/api/games/${id}/about`), ask(`/api/games/${id}`)]);
  showAbout((about = facts));
  const seat = about.seats[latest.seat].toLowerCase();
  byId("log-title").textContent = `What you witnessed${about.seats.length > 1 ? `, as ${seat}` : ""}`;
  byId("message").maxLength = about.max_message;
  show(latest);
}

// The second half of a double click lands on the next position, and never moves. From the third click on, someone who
// can undo may repeat a move, as in drawing card after card.
function play(move, click) {
  const repeats = click.detail > 2 && view.can_undo && move.action !== 0 && move.name === lastPlayed;
  if (click.detail > 1 && !repeats) return;
  lastPlayed = move.name;
  const make = () => change("move", { action: move.action, message: move.listeners.length ? byId("message").value : "" });
  if (!move.caution) return make();
  if (document.body.ariaBusy === "true") return;
  deselect();
  confirmed(move.caution, move.name, make);
}

// Another tab may have moved, or started a game.
async function catchUp() {
  const latest = await ask(path());
  if (latest.id !== view.id) return;
  if (latest.version > view.version) show(latest);
  else if (latest.games.length !== byId("games").length) showControls(latest.games);
}

function change(verb, more) {
  return busy(async () => {
    try {
      const latest = await ask(`${path()}/${verb}`, { version: view.version, ...more });
      if (latest.version > view.version) show(latest);
      tabs.postMessage("");
    } catch (error) {
      if (error.status !== 409) throw error;
      await catchUp();
      setText("notice", "This game had moved on in another tab, so nothing was done. This is its position now.");
    }
  });
}

async function saveReplay() {
  try {
    const response = await request(`${path()}/replay`);
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
    Object.assign(element("a", ""), { href: URL.createObjectURL(await response.blob()), download: name }).click();
    setText("notice", "");
  } catch (error) {
    throw new Error(`The replay was not saved: ${error.message}`);
  }
}

function show(latest) {
  // What was typed for one audience must never go to the next.
  if (latest.id !== view?.id || latest.version !== view.version) byId("message").value = "";
  view = { ...latest, moves: latest.moves.map(({ probability, advised, ...move }) => move) };
  withdrawQuestion();
  setInAddress({ game: view.id, hints: hinting() ? "on" : null });
  document.body.dataset.version = view.version;
  if (document.activeElement.closest("header")) document.activeElement.blur(); // or Enter would press it again
  setText("notice", "");
  setText("opinion", "");
  showControls(view.games);
  showSituation();
  showBeliefs(null, {});
  showBoard(view.svg, view.moves, play);
  showMoves();
  showTalk();
  showLog();
  const advising = hinting() && !view.outcome;
  if (advising) showHint(view);
  showForecast(advising && `${path()}/forecast`);
}

function showControls(games) {
  byId("games").replaceChildren(...games.map(({ id, label }) => new Option(label, id, false, id === view?.id)));
  byId("games").hidden = !games.length;
  const over = Boolean(view?.outcome), running = Boolean(view) && !over;
  const enabled = { undo: view?.can_undo, hint: running, "give-up": running, save: over, review: over };
  for (const [id, may] of Object.entries(enabled)) byId(id).disabled = !may;
  byId("undo").hidden = about?.seats.length > 1;
}

function showSituation() {
  const { outcome, ending, seed, prompt, notices } = view;
  byId("choices").classList.toggle("over", Boolean(outcome));
  setText("choices-title", outcome || "Your move");
  setText("prompt", outcome ? `${ending ? endingText(ending) : ""} The seed was ${seed}.`.trim() : prompt);
  byId("notices").replaceChildren(...notices.map(([words, kind]) => element("li", kind, words)));
  showResults(ending, about.seats, view.seat);
}

function showMoves() {
  byId("moves").replaceChildren(...view.moves.map((move, place) => {
    const row = moveButton(move, place, play);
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
    return listeners.length === about.seats.length - 1 ? "everyone" : `player ${listeners.join(" and ")} alone`;
  });
  const offers = [...audiences].map(([who, moves]) => {
    return moves.length === view.moves.length ? who : `${who}, with ${moves.map((move) => move.name).join(" or ")}`;
  });
  setText("listeners", `A message to ${offers.join("; or to ")}`);
}

// What stands out is repeated above the log, where no scrolling hides it.
function showLog() {
  const { log, old_events: old } = view, headlines = log.slice(old).filter((entry) => entry.highlight);
  const freshness = (k) => (k < old ? "" : k === old && old ? "fresh first-new" : "fresh");
  byId("log").replaceChildren(...log.map((entry, k) => logged("li", freshness(k), entry)));
  byId("headlines").replaceChildren(...headlines.map(({ highlight }) => element("li", "", highlight)));
  byId("headlines").hidden = !headlines.length;
  scrollLog();
}

function scrollLog() {
  const log = byId("log"), firstNew = log.querySelector(".fresh");
  log.scrollTop = firstNew ? firstNew.offsetTop - 44 : log.scrollHeight;
}

async function showHint(asked) {
  setText("opinion", `${about.agent} is thinking…`);
  const slow = `${about.agent} is thinking. The first hint after installing compiles, for up to a minute…`;
  const timer = setTimeout(() => view === asked && setText("opinion", slow), 3000);
  const hint = await ask(`${path()}/hint`, { version: asked.version }).catch((error) => {
    if (view !== asked) return;
    setText("opinion", error.message);
    if (error.status === 409) catchUp().catch(complain);
  });
  clearTimeout(timer);
  if (hint && view === asked) showAdvice(hint);
}

function showAdvice({ probabilities, beliefs }) {
  const best = probabilities.indexOf(Math.max(...probabilities)), rows = [...byId("moves").children];
  view.moves.forEach((move, k) => {
    Object.assign(move, { probability: probabilities[k], advised: k === best });
    showProbability(rows[k], probabilities[k]);
  });
  rows[best].classList.add("advised");
  light("advised", view.moves[best].clicks.slice(0, 2));
  setText("opinion", `${about.agent} advises: ${view.moves[best].name}`);
  showBeliefs(beliefs && [{ step: 0, rows: beliefs }], { believer: view.seat, roleNames: about.role_names, step: 0, steps: 1 });
  if (!document.activeElement.closest("#message, #menu, dialog")) rows[best].focus();
}

function onKey(event) {
  if (!isShortcut(event)) return;
  const rows = [...byId(byId("menu").hidden ? "moves" : "menu").children];
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key], at = rows.indexOf(document.activeElement);
  if (event.key === "Escape") {
    deselect();
    document.activeElement.blur();
    light("pointed", []);
  } else if (direction && event.target.id !== "log") {
    event.preventDefault();
    rows.at(at < 0 ? Math.min(direction, 0) : (at + direction) % rows.length)?.focus();
  } else if (/^[1-9]$/.test(event.key) && !event.repeat) {
    rows[event.key - 1]?.click();
  }
}
