"""What the options screen offers, and what has been chosen on it so far."""

from collections.abc import Sequence
from contextlib import suppress

from twentyone.flow.prompts import Change, Place
from twentyone.flow.settings import NO_PLAN, Settings
from twentyone.flow.stake import MINIMUM_BET, SideStake, Stake, next_bet
from twentyone.game.errors import RulesError
from twentyone.game.presets import PRESETS
from twentyone.game.rules import FIELDS, Rules
from twentyone.game.rules_file import read_rules
from twentyone.game.side_bets import KINDS
from twentyone.study.plan import Plan
from twentyone.text.errors import TwentyoneError
from twentyone.text.numbers import number
from twentyone.text.options import Value
from twentyone.tui.entry import NumberEntry
from twentyone.words.figures import money
from twentyone.words.game_notes import about_game
from twentyone.words.settings import CONTROLS, STAKE_CONTROLS, Control, plan_control, value_names
from twentyone.words.short_pay import short_pay_warning

_NO_SIDE_BET = "none"
_LONGEST_VALUE = 20
_GAMES = {"default": Rules(), **{name: read_rules(name) for name in PRESETS}}
_AT_THE_TABLE = {
    "preset": Control(
        "Preset", "A casino's game. Each rule can then be changed.", {game: game for game in _GAMES}
    ),
    **STAKE_CONTROLS,
    "side_bet": Control(
        "Side bet",
        "A bet beside each hand. The coach prices it.",
        value_names("side_bet", [_NO_SIDE_BET]) | {name: bet.title for name, bet in KINDS.items()},
    ),
    "side_stake": Control("Side bet's stake", "Type an amount.", {}),
    **CONTROLS,
}
_IN_DRILLS = ("preset", "count", "deck_rounding", "count_rounding")


class OptionForm:
    """With no `stake`, it is a drill's. Rules that clash are kept, until one is changed again."""

    def __init__(self, settings: Settings, stake: Stake | None, plans: Sequence[Plan] = ()) -> None:
        self.controls = {
            name: _AT_THE_TABLE[name] for name in (_AT_THE_TABLE if stake else _IN_DRILLS)
        }
        self._plans = {plan.name: plan for plan in plans}
        if plans:
            self.controls["plan"] = plan_control(plans)
        self.controls |= {name: Control(rule.label, rule.help, {}) for name, rule in FIELDS.items()}
        self.typed = {
            name: NumberEntry() for name, each in _AT_THE_TABLE.items() if not each.choices
        }
        self._stake = stake or Stake()
        self._opening = settings
        self._chosen: dict[str, str] = {}
        self._start_from(settings)

    def _start_from(self, settings: Settings) -> None:
        self._settings, self._game = settings, settings.rules
        self._fields: dict[str, object] = {}
        self._chosen = {name: text for name, text in self._chosen.items() if name not in CONTROLS}
        side_bet, side_stake = next(
            iter(self._stake.side_bets.items()), (_NO_SIDE_BET, MINIMUM_BET)
        )
        self._first = {
            "indices": "your own",
            **settings.texts(),
            "bet": "+".join(
                map(str, self._stake.bets[:1] if self._stake.is_even else self._stake.bets)
            ),
            "spots": str(self._stake.spots),
            "side_bet": side_bet,
            "side_stake": str(side_stake),
            "plan": settings.plan.name if settings.plan else NO_PLAN,
        }

    @property
    def rules(self) -> Rules:
        """Raises `RulesError` while two of them clash."""
        return read_rules(self._game, **self._fields)

    def note(self, name: str, rules_title: str) -> str:
        """The help for an option, over the rules as they now stand. It raises as `rules` does."""
        if name in ("preset", "blackjack_pays") and (warning := short_pay_warning(self.rules)):
            return warning
        if name == "preset" and (caution := about_game(self.rules)):
            return caution
        side_bet = KINDS.get(self._text(name)) if name == "side_bet" else None
        about = side_bet.about if side_bet else self.controls[name].help
        return f"{about}\n{rules_title}: {self.rules}"

    def shown(self, name: str) -> str:
        if name in FIELDS:
            value = self._rule(name)
            if isinstance(value, bool):
                return "yes" if value else "no"
            return f"{value:.0%}" if isinstance(value, float) else str(value).lower()
        text = self._text(name)
        if name in self.typed:
            amounts = (money(number(name, part)) for part in text.split("+"))
            return f"${text}" if self.typed[name].text else "+".join(amounts)
        in_words = self.controls[name].choices.get(text, text)
        return in_words if len(in_words) <= _LONGEST_VALUE else text[:_LONGEST_VALUE]

    def step(self, name: str, step: int) -> None:
        if name in FIELDS:
            self._fields[name] = _beside(self._rule(name), [*FIELDS[name].offered], step)
        elif name in self.typed:
            with suppress(TwentyoneError):
                amount = next_bet(number(name, self._text(name)), step)
                self.typed[name].text = f"{float(amount):.15g}"
        elif name == "plan":
            chosen = _beside(self._text(name), [*self.controls[name].choices], step)
            with suppress(TwentyoneError):
                self._start_from(self._opening.changed(plan=self._plans.get(chosen, NO_PLAN)))
            self._chosen[name] = chosen
        elif name == "preset":
            self._game, self._fields = _GAMES[_beside(self._text(name), [*_GAMES], step)], {}
        else:
            # What a flag gave stays on offer, even if the menu has no such value.
            values = [*dict.fromkeys([*self.controls[name].choices, self._first[name]])]
            self._chosen[name] = _beside(self._text(name), values, step)

    def change(self) -> Change:
        """Raises `InputError` for choices that do not go together."""
        texts = {name: self._text(name) for name in CONTROLS}
        changes = dict(texts.items() - self._first.items())
        settings = self._settings.changed(rules=self.rules, **changes)
        return Change(settings, self._place() if "bet" in self.controls else None)

    def _place(self) -> Place:
        """The form shows the first side bet. Any others stay, unless it is taken off."""
        shown = SideStake(self._text("side_bet"), self._text("side_stake"))
        placed = (SideStake(*side) for side in self._stake.side_bets.items())
        others = (side for side in placed if side.name not in (shown.name, self._first["side_bet"]))
        side_bets = () if shown.name == _NO_SIDE_BET else (shown, *others)
        return Place(self.typed["bet"].text or None, self._text("spots"), side_bets)

    def _rule(self, name: str) -> object:
        with suppress(RulesError):
            return getattr(self.rules, name)
        return self._fields.get(name, getattr(self._game, name))

    def _text(self, name: str) -> str:
        if name == "preset":
            with suppress(RulesError):
                return {rules: game for game, rules in _GAMES.items()}.get(self.rules, "custom")
            return "custom"
        chosen = self.typed[name].text if name in self.typed else self._chosen.get(name)
        return chosen or self._first[name]


def _beside(value: Value, values: list[Value], step: int) -> Value:
    return values[(values.index(value) + step) % len(values) if value in values else 0]
