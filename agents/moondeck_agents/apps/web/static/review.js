// Stepping through a saved game. The address keeps the step and the view, for a reload.

import { showBeliefs } from "./beliefs.js";
import { showBoard } from "./board.js";
import { ask, byId, complain, element, logged, moveRow, opinionText, setText } from "./common.js";

const PACE_MS = 800;
let about, path, story, seat, step = 0, timer, loading = false;

const lastStep = () => story.moves.length - 1;

export async function startReview(given, address, query) {
  [about, path] = [given, address];
  document.body.classList.add("reviewing");
  const seats = [...Array(about.players).keys()];
  const views = seats.map((each) => new Option(about.players > 1 ? `Player ${each}'s view` : "The player's view", each));
  byId("view").replaceChildren(new Option("Everything shown", "all"), ...views);
  byId("view").value = query.get("seat") ?? about.seat ?? "all";
  byId("view").onchange = (event) => tell(event.target.value).then(() => event.target.blur(), complain);
  byId("believer").replaceChildren(...seats.map((each) => new Option(`of player ${each}`, each)));
  byId("believer").value = query.get("believer") ?? about.believer ?? 0;
  byId("believer").onchange = drawBeliefs;
  byId("first").onclick = () => go(0);
  byId("previous").onclick = () => go(step - 1);
  byId("next").onclick = () => go(step + 1);
  byId("last").onclick = () => go(Infinity);
  byId("slider").oninput = (event) => go(Number(event.target.value));
  byId("autoplay").onclick = () => setPlaying(!timer);
  step = Math.trunc(Number(query.get("step"))) || 0;
  setText("choices-title", `${about.agent} is thinking…`);
  await tell(byId("view").value || "all");
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing && setInterval(() => (step < lastStep() ? go(step + 1) : setPlaying(false)), PACE_MS);
  byId("autoplay").ariaPressed = playing;
}

async function tell(wanted) {
  story = await ask(`${path}?seat=${wanted}`);
  seat = wanted;
  byId("slider").max = lastStep();
  byId("log-title").textContent = story.heading;
  byId("log").replaceChildren(...story.moves.map((move, number) => {
    const entry = element("li", "", ...move.events.map((event) => logged("p", "", event)));
    const who = about.players > 1 ? `Player ${move.player}: ` : "";
    if (move.name) entry.prepend(moveRow("div", `${number}. ${who}${move.name}`, move.probability));
    entry.onclick = () => go(move.name ? number - 1 : number);
    return entry;
  }));
  await go(step);
}

// While one position loads, only the latest of those asked for meanwhile is fetched next.
async function go(wanted) {
  step = Math.max(0, Math.min(wanted, lastStep()));
  byId("slider").value = step;
  if (loading) return;
  loading = true;
  try {
    const address = () => `${path}/${step}?seat=${seat}`;
    let fetched, position;
    while (fetched !== address()) position = await ask((fetched = address()));
    show(position);
  } catch (error) {
    complain(error);
  } finally {
    loading = false;
  }
}

function show(position) {
  const query = new URLSearchParams(location.search);
  query.set("step", step);
  query.set("seat", seat);
  history.replaceState(null, "", `/?${query}`);
  setText("notice", "");
  showBoard(position.svg);
  byId("step").value = `${step} of ${lastStep()}`;
  const who = about.players > 1 ? `, by player ${position.player}` : "";
  setText("choices-title", step < lastStep() ? `Next is move ${step + 1}${who}` : "The replay ends here");
  setText("opinion", position.choices.length ? opinionText(about.agent, position.value) : "");
  const choices = position.choices.toSorted((a, b) => b.played - a.played || b.probability - a.probability);
  byId("moves").replaceChildren(...choices.map(({ name, probability, played }) => {
    const row = moveRow("div", played ? `${name} (played)` : name, probability);
    row.classList.toggle("played", played);
    return row;
  }));
  drawBeliefs();
  const log = byId("log"), entry = log.children[step];
  log.querySelector(".fresh")?.classList.remove("fresh");
  entry.classList.add("fresh");
  log.scrollTop = entry.offsetTop - log.clientHeight / 3;
}

function drawBeliefs() {
  const believer = Number(seat === "all" ? byId("believer").value : seat);
  byId("believer").hidden = seat !== "all";
  const details = { believer, roleNames: about.role_names, step, steps: lastStep(), truth: story.roles };
  showBeliefs(story.beliefs[believer], details);
  if (!story.beliefs[believer] && seat === "all" && Object.keys(story.beliefs).length) {
    byId("beliefs").hidden = false; // that seat never moved, and another can still be chosen
    byId("charts").replaceChildren();
  }
}
