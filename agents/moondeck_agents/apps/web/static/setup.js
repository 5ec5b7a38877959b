// The new-game form. The server checks each change, and answers with the fields that go with it.

import { ask, byId, capitalized, element, setText } from "./common.js";

const dialog = byId("setup");
let choices, shown, latest = 0, updating, starting = false;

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
    await updating;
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

function update(wanted, changed) {
  choices = wanted;
  return (updating = check(changed, ++latest));
}

// A change may rule out an earlier choice of names, as a campaign does a mission. That one then goes back to its default.
async function check(changed, turn) {
  const fieldsFor = (options) => ask("/api/form", { ...choices, options }).catch((error) => error);
  dialog.ariaBusy = "true";
  let form = await fieldsFor(choices.options), note = "";
  const suspects = changed ? shown.options.filter(({ name, several }) => several && name !== changed) : [];
  for (const { name, label } of form instanceof Error ? suspects : []) {
    const options = { ...choices.options, [name]: null }, other = await fieldsFor(options);
    if (other instanceof Error || turn !== latest) continue;
    [form, choices.options, note] = [other, options, `${label} did not go with that, and is back at its default.`];
    break;
  }
  if (turn !== latest) return;
  dialog.ariaBusy = "false";
  setText("setup-status", note);
  setText("setup-error", form instanceof Error ? capitalized(form.message) : "");
  if (!(form instanceof Error)) show(form);
}

function show(form) {
  const { game, options, table } = form, focused = document.activeElement.name;
  if (game === shown?.game && dialog.open) keepSeat(table);
  shown = form;
  choices = { game, options: choices.options, ...Object.fromEntries(table.map(({ name, value }) => [name, value])) };
  byId("setup-form").elements.game.value = game;
  showFields("option-fields", options, (name, value) => {
    update({ ...choices, options: { ...choices.options, [name]: value } }, name);
  });
  showFields("table-fields", table, (name, value) => (choices[name] = value));
  if (focused && !dialog.contains(document.activeElement)) dialog.querySelector(`[name="${focused}"]`)?.focus();
}

// With more players a side may get another number, so the seat is found by its name.
function keepSeat(table) {
  const name = dialog.querySelector("[name=seat]")?.selectedOptions[0].text;
  const field = table.find((each) => each.name === "seat");
  if (field) field.value = field.choices.find(([, label]) => label === name)?.[0] ?? 0;
}

// A field that is as it was is left alone, since someone may be using it by now.
function showFields(id, fields, set) {
  const before = new Map([...byId(id).children].map((node) => [node.dataset.field, node]));
  const nodes = fields.map((field) => {
    const signature = JSON.stringify([choices.game, { ...field, value: null }]), known = before.get(signature);
    if (known?.dataset.value === JSON.stringify(field.value)) return known;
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
  const further = { ...field, choices: [[null, "none"], ...field.choices.filter(([each]) => typeof each === "string" && each !== "all")] };
  const [first = null, ...rest] = [field.value].flat();
  box.append(select(field, first), ...rest.map((value) => select(further, value)), more);
  more.onclick = () => more.before(select(further, null));
  box.onchange = () => {
    const values = [...box.querySelectorAll("select")].map((menu) => JSON.parse(menu.value)).filter((value) => value !== null);
    if (values.length > 1 && values[0] === "all") values.shift();
    set(values.length > 1 || (values.length && field.list) ? values : (values[0] ?? null));
  };
  return box;
}
