// The page is the same for all games, for playing and for replays.

import { ask, busy, byId, isShortcut } from "./common.js";
import { startPlay } from "./play.js";
import { startReview } from "./review.js";

byId("show-rules").onclick = () => byId("rules").showModal();
byId("close-rules").onclick = () => byId("rules").close();

document.addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const button = [...document.querySelectorAll("[data-shortcut]")].find((each) => each.dataset.shortcut === key);
  if (!button || button.closest("[hidden]") || !isShortcut(event)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) button.click();
});

busy(async () => {
  const about = await ask("/api/about"), query = new URLSearchParams(location.search);
  const game = about.games?.find(({ id }) => id === query.get("game"));
  const reviewing = !about.games || (query.has("review") && game?.outcome);
  document.title = `${about.title} · Moondeck`;
  byId("title").textContent = about.title;
  byId("rules-text").textContent = about.rules;
  document.querySelector(reviewing ? ".for-review" : ".for-play").hidden = false;
  if (!reviewing) return startPlay(about, query.get("game"));
  if (game) Object.assign(byId("back"), { href: `/?game=${game.id}`, hidden: false });
  return startReview(about, game ? `/api/games/${game.id}/review` : "/api/review", query);
});
