// The page is the same for all games, for playing and for replays.

import { ask, busy, byId, isShortcut } from "./common.js";
import { startPlay } from "./play.js";
import { startReview } from "./review.js";

document.addEventListener("keydown", (event) => {
  if (event.repeat && (event.key === "Enter" || event.key === " ") && event.target.closest("button")) {
    return event.preventDefault(); // a held key would make move after move
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const button = [...document.querySelectorAll("[data-shortcut]")].find((each) => each.dataset.shortcut === key);
  if (!button || button.closest("[hidden]") || !isShortcut(event)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) button.click();
});

busy(async () => {
  const start = await ask("/api/start"), query = new URLSearchParams(location.search);
  const game = start.games?.find(({ id }) => id === query.get("game"));
  const reviewing = !start.games || (query.has("review") && game?.over);
  document.querySelector(reviewing ? ".for-review" : ".for-play").hidden = false;
  if (!reviewing) return startPlay(start, query);
  if (!game) return startReview(start, "/api/review", query);
  Object.assign(byId("back"), { href: `/?game=${game.id}${query.has("hints") ? "&hints=on" : ""}`, hidden: false });
  return startReview({ about: await ask(`/api/games/${game.id}/about`) }, `/api/games/${game.id}/review`, query);
});
