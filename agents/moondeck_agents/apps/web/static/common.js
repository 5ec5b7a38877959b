// Elements and requests. Text from the server only ever goes into text nodes.

export const byId = (id) => document.getElementById(id);
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const picture = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function drawn(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

export function moveRow(tag, name, probability) {
  const row = element(tag, "move", element("span", "name", name));
  if (probability !== undefined) showProbability(row, probability);
  return row;
}

// The first nine have a number key.
export function moveButton(move, place, play) {
  const row = moveRow("button", move.name, move.probability);
  row.prepend(element("kbd", "", place < 9 ? place + 1 : ""));
  row.classList.toggle("advised", Boolean(move.advised));
  row.onclick = (event) => play(move, event);
  return row;
}

export function showProbability(row, probability) {
  row.append(element("span", "probability", percent(probability)));
  row.style.setProperty("--share", `${100 * probability}%`);
}

// A player's message is set apart from the game's own words, and cannot turn the direction of the text around it.
export function logged(tag, className, entry) {
  if (typeof entry === "string") return element(tag, className, entry);
  if (entry.highlight) return element(tag, `${className} highlight`, entry.highlight);
  const who = element("b", "", `Player ${entry.speaker} ${entry.private ? "whispers" : "says"}`);
  return element(tag, `${className} said`, who, element("bdi", "", entry.text));
}

export function setText(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

export function setInAddress(values) {
  const query = new URLSearchParams(location.search);
  for (const [key, value] of Object.entries(values)) value === null ? query.delete(key) : query.set(key, value);
  history.replaceState(null, "", `/?${query}`);
}

export async function request(path, body) {
  const posted = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body ? posted : {}).catch(() => {
    throw new Error("the server does not answer. Is the moondeck command still running?");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: `the server failed with status ${response.status}` }));
  throw Object.assign(new Error(error), { status: response.status });
}

export const ask = async (path, body) => (await request(path, body)).json();

export function complain(error) {
  setText("notice", capitalized(error.message));
}

// One piece of work at a time: a second click while the first is under way is dropped.
export async function busy(work) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    complain(error);
  } finally {
    document.body.ariaBusy = "false";
  }
}

// The keys that step through a replay work wherever the focus is.
export function isShortcut(event) {
  const steps = document.body.classList.contains("reviewing") && /^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key);
  const steersAControl = !steps && event.target.closest(/^[a-z]$/i.test(event.key) ? "#message" : "select, input");
  return !(event.ctrlKey || event.metaKey || event.altKey || steersAControl || document.querySelector("dialog[open]"));
}
