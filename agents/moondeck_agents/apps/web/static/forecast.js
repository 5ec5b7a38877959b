// The agent's chance of winning. It takes a moment, so only the latest position that was asked for is fetched next.

import { ask, byId } from "./common.js";

let wanted = null, loading = false;

// With no path, none is shown.
export async function showForecast(path) {
  wanted = path && { path };
  if (!path) byId("forecast").hidden = true;
  byId("forecast").classList.add("stale");
  if (loading) return;
  loading = true;
  let fetched, forecast;
  while (wanted && fetched !== wanted) {
    forecast = await ask((fetched = wanted).path).catch((error) => ({ words: `No forecast: ${error.message}` }));
  }
  loading = false;
  byId("forecast").hidden = !(wanted && forecast);
  byId("forecast").classList.remove("stale");
  byId("chance").value = forecast?.share ?? 0;
  byId("forecast-words").textContent = forecast?.words ?? "";
}
