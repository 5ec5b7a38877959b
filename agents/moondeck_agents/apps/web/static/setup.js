// The new-game form. The server checks each change, and answers with the fields that go with it.

import { ask, byId, capitalized, element, setText } from "./common.js";

const dialog = byId("setup");
let choices, latest = 0, starting = false;

export function prepareSetup(catalogue, onStarted) {
  byId("catalogue").replaceChildren(...catalogue.map(({ name, title, summary }) => {
    const radio = Object.assign(element("input", ""), { type: "radio", name: "game", value: name });
    radio.onchange = () => update({ game: name, options: {} });
    return element("label", "", radio, element("strong", "", title), element("span", "", summary));
  }));
  byId("setup-cancel").onclick = () => dialog.close();
  byId("setup-form").onsubmit = (event) => {
    event.preventDefault();
    if (!starting) start(onStarted);
  };
}

// It begins with the choices of the game that is open, if there is one.
export async function openSetup(given) {
  byId("seed").value = "";
  byId("setup-cancel").hidden = !given;
  await update(structuredClone(given ?? { options: {} }));
  dialog.showModal();
  byId("setup-start").focus();
}

async function start(onStarted) {
  starting = true;
  setText("setup-error", "");
  const timer = setTimeout(() => setText("setup-status", "Starting. A game compiles at its first use, for up to a minute…"), 800);
  try {
    await onStarted(await ask("/api/games", { ...choices, seed: byId("seed").value }));
    dialog.close();
  } catch (error) {
    setText("setup-error", capitalized(error.message));
  } finally {
    clearTimeout(timer);
    setText("setup-status", "");
    starting = false;
  }
}

async function update(wanted) {
  choices = wanted;
  const mine = ++latest;
  dialog.ariaBusy = "true";
  const form = await ask("/api/form", choices).catch((error) => error);
  if (mine !== latest) return;
  dialog.ariaBusy = "false";
  setText("setup-error", form instanceof Error ? capitalized(form.message) : "");
  if (!(form instanceof Error)) show(form);
}

function show({ game, options, table }) {
  const focused = document.activeElement.name;
  choices = { game, options: choices.options, ...Object.fromEntries(table.map(({ name, value }) => [name, value])) };
  byId("setup-form").elements.game.value = game;
  showFields("option-fields", options, (name, value) => update({ ...choices, options: { ...choices.options, [name]: value } }));
  showFields("table-fields", table, (name, value) => (choices[name] = value));
  if (focused && !dialog.contains(document.activeElement)) dialog.querySelector(`[name="${focused}"]`)?.focus();
}

// A field that is as it was is left alone, since someone may be using it by now.
function showFields(id, fields, set) {
  const before = new Map([...byId(id).children].map((node) => [node.dataset.field, node]));
  const nodes = fields.map((field) => {
    const signature = JSON.stringify([choices.game, { ...field, value: null }]), known = before.get(signature);
    if (known && (field.name in choices.options || known.dataset.value === JSON.stringify(field.value))) return known;
    const control = CONTROLS[field.kind](field, (value) => {
      node.dataset.value = JSON.stringify(value);
      set(field.name, value);
    });
    const node = element("label", "field", element("span", "", field.label), control, element("small", "", field.meaning ?? ""));
    Object.assign(node.dataset, { field: signature, value: JSON.stringify(field.value) });
    return node;
  });
  for (const node of before.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, k) => byId(id).children[k] === node || byId(id).insertBefore(node, byId(id).children[k] ?? null));
}

const CONTROLS = {
  switch({ name, value }, set) {
    const box = Object.assign(element("input", ""), { type: "checkbox", name, checked: value });
    box.onchange = () => set(box.checked);
    return box;
  },
  number({ name, value, min, max }, set) {
    const box = Object.assign(element("input", ""), { type: "number", name, value: value ?? "", min: min ?? "", max: max ?? "" });
    box.onchange = () => set(box.validity.badInput ? "not a number" : box.value === "" ? null : Number(box.value));
    return box;
  },
  choice(field, set) {
    if (field.several) return several(field, set);
    const menu = select(field, field.value);
    menu.onchange = () => set(JSON.parse(menu.value));
    return menu;
  },
};

function select({ name, choices: offered }, value) {
  const options = offered.map(([each, label]) => new Option(label, JSON.stringify(each)));
  return Object.assign(element("select", "", ...options), { name, value: JSON.stringify(value) });
}

// A menu for each name, in order, and a button for one more.
function several(field, set) {
  const box = element("span", "several"), more = Object.assign(element("button", "", "+"), { type: "button", title: "One more" });
  const further = { ...field, choices: [[null, "none"], ...field.choices.filter(([each]) => typeof each === "string")] };
  const [first = null, ...rest] = [field.value].flat();
  box.append(select(field, first), ...rest.map((value) => select(further, value)), more);
  more.onclick = () => more.before(select(further, null));
  box.onchange = () => {
    const values = [...box.querySelectorAll("select")].map((menu) => JSON.parse(menu.value)).filter((value) => value !== null);
    set(values.length > 1 || (values.length && field.list) ? values : (values[0] ?? null));
  };
  return box;
}
