// The record as one file: backing it up, restoring it, and undoing that.

import { toast } from "../../kit/announce.js";
import { get, messageOf, post, Refusal, save, upload } from "../../kit/api.js";
import { button, filePicker } from "../../kit/controls.js";
import { dialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { loading, note, panel } from "../../kit/layout.js";
import { open } from "../../shell/router.js";
import { takeRules } from "../../shell/rules.js";
import { when } from "./rounds.js";

const ABOUT =
  "A backup is one file with all your rounds, drills, lessons, plans, casino visits and settings. Restore it here, or on another phone or computer.";

/** @param {import("./places.js").Places} places */
export async function backupPanel({ remember, signal }) {
  const { records, largest_mb: largestMb } = await get("/api/record/replaced", {}, signal);
  const status = h("div", { "aria-live": "polite" });
  let busy = false;

  /** @param {() => Promise<boolean>} replace Says whether it replaced the record. @param {string} done */
  async function attempt(replace, done) {
    if (busy) return;
    busy = true;
    fill(status, loading("Reading the record…"));
    try {
      // The sign of waiting stays until the screen is drawn anew: till then, no file is taken.
      if (!(await replace())) return void fill(status);
      remember({ at: "backup", rules: null, pages: null });
      takeRules((await get("/api/status")).rules);
      await open();
      toast(done);
    } catch (error) {
      const refused = error instanceof Refusal && error.status > 0 && "Nothing was changed.";
      fill(status, h("div", { role: "alert" }, note("warning", null, messageOf(error), refused)));
      status.scrollIntoView({ block: "center" });
    } finally {
      busy = false;
    }
  }

  /** @param {File} chosen */
  async function restore(chosen) {
    const file = await upload(chosen, largestMb);
    const { restored, warning } = await post("/api/record/restore", { file });
    if (restored || !(await confirmed(warning))) return restored;
    return (await post("/api/record/restore", { file, replace: true })).restored;
  }

  const earlier = records.map(({ number, time, contents }) => {
    const undo = () => post("/api/record/undo", { number }).then(Boolean);
    return h(
      "li",
      null,
      h("span", { class: "help" }, `On ${when(time)} you replaced a record of ${contents}.`),
      button("Undo", { small: true, onclick: () => attempt(undo, "That record is back.") }),
    );
  });
  return panel(
    "Back up and restore",
    h("p", { class: "help" }, ABOUT),
    h(
      "div",
      { class: "row", "data-place": "backup" },
      button("Back up", { icon: "download", onclick: () => save("/api/record/backup") }),
      filePicker("Restore", (file) => attempt(() => restore(file), "The backup is restored.")),
    ),
    status,
    earlier.length > 0 && h("ul", { class: "replaced" }, earlier),
  );
}

/** @param {string[]} warning @returns {Promise<boolean>} */
function confirmed(warning) {
  return new Promise((answer) => {
    function agree() {
      answer(true);
      box.close();
    }
    const footer = [
      button("Cancel", { onclick: () => box.close() }),
      button("Replace my record", { kind: "primary", onclick: agree }),
    ];
    const lines = warning.map((line) => h("p", null, line));
    const box = dialog("Replace your record?", lines, { footer, onClose: () => answer(false) });
  });
}
