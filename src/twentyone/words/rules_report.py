"""The rules in force, what each costs, and the presets."""

from collections.abc import Sequence

from twentyone.game.presets import PRESETS
from twentyone.game.rules import FIELDS, Rules
from twentyone.game.rules_file import read_rules
from twentyone.study.rule_costs import RuleCost
from twentyone.words.felt import applies, in_words
from twentyone.words.figures import percent
from twentyone.words.report import Block, Report, TextTable

_ALWAYS_SHOWN = list(FIELDS)[: list(FIELDS).index("penetration") + 1]


def rules_report(
    rules: Rules, ev: float | None, shoe_ev: float | None, costs: Sequence[RuleCost]
) -> Report:
    priced = {cost.rule: cost for cost in costs}
    rows = [
        [in_words(name, value), f"{name}={str(value).lower()}", _price(priced.get(name))]
        for name, usual in rules.defaults.items()
        for value in [getattr(rules, name)]
        if value != usual or (name in _ALWAYS_SHOWN and applies(name, rules))
    ]
    headers = ["rule", "field", "worth to you"][: 2 if ev is None else 3]
    presets = [(name, str(read_rules(name))) for name in PRESETS]
    blocks: list[Block] = [TextTable(headers, [row[: len(headers)] for row in rows], words=3), ""]
    if ev is not None and shoe_ev is not None:
        blocks += [_in_all(ev, shoe_ev), ""]
    return Report("Rules", rules, [*blocks, TextTable(["preset", "rules"], presets, words=2)])


def _price(cost: RuleCost | None) -> str:
    if cost is None:
        return ""
    return f"{percent(cost.gain, 2)} vs {str(cost.instead_of).lower()}"


def _in_all(ev: float, shoe_ev: float) -> str:
    share = _who_keeps(ev) + " of each bet"
    if _who_keeps(shoe_ev) != _who_keeps(ev):
        share += f" after a shuffle. Through to the cut card, {_who_keeps(shoe_ev)}"
    return (
        f"In all, with basic strategy, {share}. "
        "A rule's worth is what the best play gains by it, against the other value shown."
    )


def _who_keeps(ev: float) -> str:
    return f"{'you keep' if ev > 0 else 'the house keeps'} {percent(abs(ev), 2, signed=False)}"
