"""Choosing the rules, the coach and the bet without leaving the table."""

from contextlib import suppress
from dataclasses import asdict, replace
from fractions import Fraction

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from twentyone.coach.counting import COUNTINGS
from twentyone.coach.decision import BASES
from twentyone.coach.sitting import Sitting
from twentyone.coach.table import next_bet
from twentyone.coach.wording import sentence
from twentyone.game.rules import CHOICES, RANGES, SWITCHES, Rules
from twentyone.game.rules_file import read_rules
from twentyone.game.shorthand import PRESETS
from twentyone.report.figures import money
from twentyone.text.errors import TwentyoneError
from twentyone.text.numbers import number
from twentyone.tui.entry import Entry
from twentyone.tui.widgets.keys import Keys, Offer, name_of

_TABLES = {"default": Rules(), **{name: read_rules(name) for name in PRESETS}}
_VALUES: dict[str, tuple[object, ...]] = {
    "preset": tuple(_TABLES),
    "coach": (*BASES, "off"),
    "count": COUNTINGS,
    "blackjack_pays": ("3:2", "7:5", "6:5", "1:1", "2:1", "none"),
    "penetration": (0.0, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95),
    **dict.fromkeys(SWITCHES, (False, True)),
    **CHOICES,
    **{name: (*range(low, high + 1), *others) for name, (low, high, others) in RANGES.items()},
}
_NAMES = ("preset", "bet", "coach", "count", *asdict(Rules()))
_ROWS = len(_NAMES) // 2
_LABEL_WIDTH, _VALUE_WIDTH = 20, 13
_EXPLAINED = {
    "bet": "Type an amount. At the table, the up and down arrows change it.",
    "coach": "Judges by the chart, a count's indices, or perfect play for the shoe.",
    "count": "Hide the count, show it, or ask you for it now and then.",
}


class OptionsScreen(ModalScreen[None]):
    """Nothing changes until Enter."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        settings = sitting.settings
        self._sitting = sitting
        self._rules = settings.rules
        self._others: dict[str, object] = {
            "coach": settings.standard.basis if settings.coach else "off",
            "count": settings.counting,
        }
        self._bet = Entry()
        self._chosen = "preset"

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as dialog:
            dialog.border_title = "Options"
            yield Static(id="choices")
            yield Static(id="note", markup=False)
            yield Keys(classes="quiet")

    def on_mount(self) -> None:
        arrows = Offer("up"), Offer("down", "Move"), Offer("left"), Offer("right", "Change")
        self.query_one(Keys).show(*arrows, Offer("enter", "Done"), Offer("escape", "Cancel"))
        self._show()

    def on_click(self, event: events.Click) -> None:
        if name := event.style.meta.get("name"):
            self._chosen = name
            self._change(event.style.meta.get("step", 0))
            self._show()

    def on_key(self, event: events.Key) -> None:
        key = name_of(event)
        if key == "enter":
            self._apply()
            return
        if key in ("escape", "f2"):
            self.dismiss()
        elif step := {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}.get(key):
            self._chosen = _NAMES[(_NAMES.index(self._chosen) + step) % len(_NAMES)]
        elif step := {"left": -1, "right": 1, " ": 1}.get(key):
            self._change(step)
        elif self._chosen == "bet" or key.isdigit():
            self._chosen = "bet"
            self._bet.press(key)
        self._show()

    def _value(self, name: str) -> object:
        if name == "preset":
            return next((key for key, rules in _TABLES.items() if rules == self._rules), "custom")
        return self._others[name] if name in self._others else getattr(self._rules, name)

    def _change(self, step: int) -> None:
        name = self._chosen
        if not step:
            return
        if name == "bet":
            typed = Fraction(0)
            with suppress(TwentyoneError):
                typed = number("bet", self._bet.text)
            self._bet.text = f"{float(next_bet(typed or self._sitting.table.bet, step)):g}"
            return
        values, now = _VALUES[name], self._value(name)
        value = values[(values.index(now) + step) % len(values) if now in values else 0]
        if name == "preset":
            self._rules = _TABLES[str(value)]
        elif name in self._others:
            self._others[name] = value
        else:
            self._rules = read_rules(self._rules, **{name: value})

    def _apply(self) -> None:
        sitting, coach = self._sitting, str(self._others["coach"])
        try:
            settings = replace(sitting.settings, counting="hide").coached(coach)
            settings = replace(settings, rules=self._rules).counted(str(self._others["count"]))
            if self._bet.text:
                sitting.table.set_bet(self._bet.text)
        except TwentyoneError as error:
            self.query_one("#note", Static).update(Text(sentence(error), "bold #ffb0a6"))
        else:
            sitting.change(settings)
            self.dismiss()

    def _show(self) -> None:
        lines = (
            Text(" ").join([self._cell(left), self._cell(right)])
            for left, right in zip(_NAMES[:_ROWS], _NAMES[_ROWS:], strict=True)
        )
        self.query_one("#choices", Static).update(Text("\n").join(lines))
        later = "From the next round: " if self._sitting.table.position else "Rules: "
        note = _EXPLAINED.get(self._chosen, f"{later}{self._rules}")
        self.query_one("#note", Static).update(note)

    def _cell(self, name: str) -> Text:
        if name == "bet":
            shown = f"${self._bet.text}" if self._bet.text else money(self._sitting.table.bet)
        else:
            shown = _worded(self._value(name))
        cell = Text.assemble(
            (name.replace("_", " ").capitalize().ljust(_LABEL_WIDTH), Style(meta={"name": name})),
            ("◂ ", Style(meta={"name": name, "step": -1})),
            (f"{shown:^{_VALUE_WIDTH}} ▸", Style(bold=True, meta={"name": name, "step": 1})),
        )
        if name == self._chosen:
            cell.stylize("reverse")
        return cell


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.0%}" if isinstance(value, float) else str(value).lower()
