// Stepping through a saved game. The address keeps the step and the view, for a reload.

import { showBeliefs } from "./beliefs.js";
import { showBoard } from "./board.js";
import { ask, byId, complain, element, logged, moveRow, setInAddress, setText } from "./common.js";
import { showForecast } from "./forecast.js";
import { endingText, showResults } from "./results.js";
import { showAbout } from "./rules.js";

const PACE_MS = 800;
let about, path, story, seat, step = 0, timer, loading = false;

const lastStep = () => story.moves.length - 1;

// A seat, with the agent or person who played it.
function mover(player) {
  const agent = story.agents[player];
  return about.seats.length === 1 ? agent || "the player" : about.seats[player] + (agent ? ` (${agent})` : "");
}

export async function startReview(start, address, query) {
  [about, path] = [start.about, address];
  document.body.classList.add("reviewing");
  showAbout(about);
  const seats = [...about.seats.keys()];
  const views = about.seats.map((name, each) => new Option(seats.length > 1 ? `${name} only` : "The player's view", each));
  byId("view").replaceChildren(new Option("Everything shown", "all"), ...views);
  byId("view").value = query.get("seat") ?? start.seat ?? "all";
  byId("view").onchange = (event) => tell(event.target.value).then(() => event.target.blur(), complain);
  byId("believer").replaceChildren(...seats.map((each) => new Option(`held by player ${each}`, each)));
  byId("believer").value = query.get("believer") ?? start.believer ?? 0;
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
  byId("log-title").textContent = `The game of ${story.origin}`;
  byId("headlines").replaceChildren(element("li", "", outcome()));
  byId("headlines").hidden = false;
  byId("log").replaceChildren(...story.moves.map((move, number) => {
    const entry = element("li", "", ...move.events.map((event) => logged("p", "", event)));
    if (number) entry.prepend(moveRow("div", `${number}. ${mover(move.player)}${move.name ? `: ${move.name}` : ""}`, move.probability));
    entry.onclick = () => go(number);
    return entry;
  }));
  await go(step);
}

function outcome() {
  if (!story.ending?.sentence) return "The replay stops before the game's end.";
  const winners = story.ending.seats.flatMap(({ result }, player) => (result === "won" ? [mover(player)] : []));
  return story.ending.sentence + (winners.length && about.seats.length > 1 ? ` Won by ${winners.join(", ")}.` : "");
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
  const over = step === lastStep(), ending = over && story.ending;
  setInAddress({ step, seat });
  setText("notice", "");
  showBoard(position.svg);
  byId("step").value = `${step} of ${lastStep()}`;
  byId("choices").classList.toggle("over", over);
  setText("choices-title", over ? "The replay ends here" : `Next is move ${step + 1}, by ${mover(position.player)}`);
  setText("prompt", ending ? endingText(ending) : over ? "" : position.prompt);
  setText("opinion", position.choices.length ? `Beside each move is how likely ${about.agent} is to make it.` : "");
  showResults(ending, about.seats);
  showForecast(position.choices.length > 0 && `${path}/${step}/forecast?seat=${seat}`);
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
  const inView = entry.offsetTop >= log.scrollTop && entry.offsetTop + entry.offsetHeight <= log.scrollTop + log.clientHeight;
  if (!inView) log.scrollTop = entry.offsetTop - log.clientHeight / 3; // an entry that was clicked stays where it is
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
