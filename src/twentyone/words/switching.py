"""The short rule for switching, for people."""

from twentyone.game.shown import COLUMN_NAMED
from twentyone.study.switching import SwitchRule
from twentyone.words.figures import percent
from twentyone.words.report import Block, TextTable

TITLE = "When to switch"
HOW = "Add both hands' points as dealt, and as switched. Switch only if that makes more."


def points_table(rule: SwitchRule) -> TextTable:
    rows = [
        [_row_name(hands), *map(str, points)]
        for hands, points in zip(rule.hands, rule.points, strict=True)
    ]
    return TextTable(["points", *map(_group_name, rule.up)], rows)


def small_print(rule: SwitchRule) -> str:
    pairs = "Other pairs" if any(row.startswith("pair") for row in rule.hands) else "Pairs"
    switched = " A switched A T is 21." if "blackjack" in rule.hands else ""
    return f"{pairs} go by their total.{switched}"


def cost_note(rule: SwitchRule) -> str:
    gain, cost = (percent(figure, 2, signed=False) for figure in (rule.gain, rule.cost))
    return f"It gains {gain} of each bet over never switching: {cost} less than perfect switching."


def rule_blocks(rule: SwitchRule) -> list[Block]:
    return [f"{TITLE}. {HOW}", "", points_table(rule), "", f"{small_print(rule)} {cost_note(rule)}"]


def _row_name(hands: str) -> str:
    return hands.replace("-", "\u2013")


def _group_name(names: tuple[str, ...]) -> str:
    ends = dict.fromkeys(COLUMN_NAMED[name].heading for name in (names[0], names[-1]))
    return "\u2013".join(ends)
