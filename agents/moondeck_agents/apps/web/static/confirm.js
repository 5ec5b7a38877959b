// Asking before something that cannot be taken back. The focus is on Cancel, so that a second Enter does no harm.

import { byId, element } from "./common.js";

const dialog = byId("confirm");

export function confirmed(question, answer, then) {
  byId("confirm-text").textContent = question;
  byId("confirm-yes").replaceChildren(answer, " ", element("kbd", "", "Y"));
  byId("confirm-yes").onclick = (click) => click.detail <= 1 && (dialog.close(), then());
  dialog.showModal();
}

export const withdrawQuestion = () => dialog.close();

// The second half of the double click that opened it may land on a button.
byId("confirm-no").onclick = (click) => click.detail <= 1 && dialog.close();
dialog.addEventListener("keydown", (event) => event.key.toLowerCase() === "y" && byId("confirm-yes").click());
