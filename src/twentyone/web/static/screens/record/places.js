// Where the player is in Record. The address keeps it, so that a drill can lead back there.

import { address } from "../../kit/api.js";
import { button } from "../../kit/controls.js";
import { set } from "../../kit/dom.js";

/** @typedef {ReturnType<typeof places>} Places */

/**
 * In the address, `at` names the element that was last used, by its `data-place`, and `round` and
 * `turn` name the replay that is open.
 * @param {import("../../shell/router.js").Place} place
 */
export function places({ params, remember, signal }) {
  let replaying = false;

  /** @param {number | string} round @param {number} [turn] The choice to open at. */
  async function replay(round, turn) {
    if (replaying) return;
    replaying = true;
    function closed() {
      replaying = false;
      remember({ round: null, turn: null });
    }
    try {
      const { replayDialog } = await import("./replay.js");
      await replayDialog(round, turn, { signal, drillLink, onClose: closed });
      remember({ round, turn });
    } catch (error) {
      closed();
      throw error;
    }
  }

  /**
   * @param {import("./replies.js").MistakeDrill} drill
   * @param {Record<string, unknown>} here What the address must say to lead back here.
   * @param {import("../../kit/dom.js").Props} [props]
   */
  function drillLink(drill, here, props) {
    function href() {
      const from = address("", { ...Object.fromEntries(params), ...here }).slice(1);
      return address("/drills", { ...drill, from });
    }
    function onclick() {
      remember(here);
      set(link, { href: href() });
    }
    const link = button("Drill", { ...props, href: href(), onclick });
    return link;
  }

  /** Goes to the place that the address names. @param {HTMLElement} root */
  function resume(root) {
    const [at, round, turn] = ["at", "round", "turn"].map((name) => params.get(name));
    const marked = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-place]")]);
    const element = marked.find((one) => one.dataset.place === at);
    element?.scrollIntoView({ block: "center" });
    element?.focus({ preventScroll: true });
    if (element?.matches(".map button")) element.click();
    if (round) replay(round, turn ? Number(turn) : undefined);
  }

  return { params, remember, signal, replay, drillLink, resume };
}
