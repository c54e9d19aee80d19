// The dialog for how this browser shows the app.

import { segmented, toggle } from "../kit/controls.js";
import { dialog } from "../kit/dialog.js";
import { prefer, preference } from "../kit/preferences.js";

const THEMES = [
  { value: "auto", label: "Automatic" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

export function chooseDisplay() {
  dialog("Display", [
    segmented("Colours", THEMES, preference("theme"), (theme) => prefer("theme", theme)),
    toggle(
      "Reduce motion",
      preference("motion") === "reduced",
      (on) => prefer("motion", on ? "reduced" : "auto"),
      "Cards appear without sliding or turning. Your system's own setting does this too.",
    ),
    toggle(
      "Keyboard shortcuts",
      preference("keys") === "on",
      (on) => prefer("keys", on ? "on" : "off"),
      "Single keys, such as H to hit. Turn them off if they clash with a screen reader's.",
    ),
  ]);
}
