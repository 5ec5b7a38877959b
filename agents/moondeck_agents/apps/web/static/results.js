// How a game ended, and how it came out for each seat.

import { byId, capitalized, element } from "./common.js";

const COLUMNS = { agent: "Played by", role: "Dealt", side: "In the end", score: "Score", result: "Result" };

export const endingText = (ending) => `${ending.sentence} ${ending.reason}`.trim();

// With no ending, the moves have the place.
export function showResults(ending, seatNames, ownSeat) {
  const several = Boolean(ending) && ending.seats.length > 1;
  byId("results").hidden = !several;
  byId("moves").hidden = several;
  if (!several) return;
  const keys = Object.keys(COLUMNS).filter((key) => ending.seats.some((seat) => seat[key]));
  const head = element("tr", "", ...["Seat", ...keys.map((key) => COLUMNS[key])].map((text) => element("th", "", text)));
  const rows = ending.seats.map((seat, number) => {
    const name = seatNames[number] + (number === ownSeat ? " (you)" : "");
    const cells = [name, ...keys.map((key) => (key === "agent" ? seat[key] : capitalized(seat[key])))];
    return element("tr", seat.result === "won" ? "won" : "", ...cells.map((text) => element("td", "", text)));
  });
  byId("results").replaceChildren(element("table", "", head, ...rows));
}
