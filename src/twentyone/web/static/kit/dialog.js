// A dialog: a box in the middle of a wide window, and a sheet at the foot of a phone.

import { button } from "./controls.js";
import { h, newId } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Opens a dialog, which is removed once it is closed. `close()` on the result closes it.
 * @param {string} title
 * @param {Child} content
 * @param {{footer?: Child, wide?: boolean, onClose?: () => void}} [options]
 */
export function dialog(title, content, { footer, wide, onClose } = {}) {
  const id = newId();
  const close = () => box.close();
  const cross = button(null, {
    kind: "quiet",
    icon: "wrong",
    "aria-label": "Close",
    onclick: close,
  });
  const box = h(
    "dialog",
    { class: wide ? "wide" : null, "aria-labelledby": id },
    h("div", { class: "dialog-head" }, h("h2", { id }, title), cross),
    h("div", { class: "dialog-body stack", tabindex: 0, autofocus: true }, content),
    h("div", { class: "spoken unseen", "aria-live": "polite" }),
    footer ? h("div", { class: "dialog-foot" }, footer) : null,
  );
  box.addEventListener("pointerdown", (event) => event.target === box && close());
  box.addEventListener("close", () => {
    box.remove();
    addEventListener("click", dropSecondTap, { capture: true, once: true });
    onClose?.();
  });
  document.body.append(box);
  box.showModal();
  return box;
}

/** A double tap that closes a dialog must not press what lay under it. @param {MouseEvent} event */
function dropSecondTap(event) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
