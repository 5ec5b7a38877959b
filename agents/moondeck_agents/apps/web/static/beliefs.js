// What one seat takes each other seat to be: a band per seat, with time from left to right.

import { byId, drawn, element, percent } from "./common.js";

// `series` holds {step, rows} for each of the believer's decisions. A belief stands until the next.
export function showBeliefs(series, { believer, roleNames, step, steps, truth }) {
  byId("beliefs").hidden = !series;
  if (!series) return;
  byId("legend").replaceChildren(...roleNames.map((name, role) => element("span", `role-${role}`, `■ ${name}`)));
  const now = series.findLast((point) => point.step <= step);
  const seats = [...series[0].rows.keys()].filter((seat) => seat !== believer);
  byId("charts").replaceChildren(...seats.flatMap((seat) => {
    const label = element("span", "", `Player ${seat}`);
    if (truth) label.append(element("span", `role-${roleNames.indexOf(truth[seat])}`, `, dealt ${truth[seat]}`));
    const shares = (now?.rows[seat] ?? []).map((share, role) => element("span", `role-${role}`, ` ${percent(share)}`));
    return [label, chart(series, seat, step, steps), element("span", "shares", ...shares)];
  }));
}

function chart(series, seat, step, steps) {
  const picture = drawn("svg", { viewBox: `0 0 ${steps} 1`, preserveAspectRatio: "none" });
  for (const role of [...series[0].rows[seat].keys()].reverse()) {
    const edge = series.flatMap((point, k) => {
      const y = 1 - point.rows[seat].slice(0, role + 1).reduce((sum, share) => sum + share);
      return [point.step, y, series[k + 1]?.step ?? steps, y];
    });
    picture.append(drawn("polygon", { class: `role-${role}`, points: [series[0].step, 1, ...edge, steps, 1].join(" ") }));
  }
  if (steps > 1) picture.append(drawn("line", { x1: step, x2: step, y1: 0, y2: 1 }));
  return picture;
}
