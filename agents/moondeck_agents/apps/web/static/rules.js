// A game's title and rules: how to win, then how to use the page and the key to its picture, then the rest.

import { byId, element, picture } from "./common.js";

byId("show-rules").onclick = () => {
  byId("rules").showModal();
  byId("rules").scrollTop = 0;
};
byId("close-rules").onclick = () => byId("rules").close();

export function showAbout({ title, rules, legend }) {
  document.title = `${title} · Moondeck`;
  byId("title").textContent = title;
  byId("show-rules").hidden = document.querySelector("main").hidden = false;
  const [first, ...rest] = rules.map(section), guide = byId("page-guide").content.cloneNode(true);
  for (const [svg, meaning] of legend) {
    guide.querySelector(".key").append(element("dt", "", picture(svg)), element("dd", "", meaning));
  }
  byId("rules-text").replaceChildren(...first, guide, ...rest.flat());
}

function section([title, part]) {
  const heading = element("h3", "", title);
  if (typeof part === "string") return [heading, ...part.split("\n\n").map(paragraph)];
  const entries = part.map(([name, words]) => element("li", "", element("strong", "", name), `: ${words}`));
  return [heading, element("ul", "", ...entries)];
}

// What stands in backticks is the name of a move.
function paragraph(text) {
  return element("p", "", ...text.split("`").map((words, k) => (k % 2 ? element("strong", "", words) : words)));
}
