"""Side bets' odds, for people."""

from collections.abc import Mapping

from twentyone.game.side_bets import KINDS
from twentyone.study.side_bets import LOSS, SideBetEdge, SideBetRanking
from twentyone.words.figures import counted, percent, signed_count
from twentyone.words.report import Block, Facts, Report, TextTable

_TOO_GOOD = "Where the usual pays favour you from a full shoe, expect a casino to post lower ones."
_IN_SWITCH = "These figures are for a bet on one of your two hands, as dealt before any switch."


def side_bet_report(result: SideBetEdge | SideBetRanking) -> Report:
    return _ranking(result) if isinstance(result, SideBetRanking) else _one(result)


def _ranking(result: SideBetRanking) -> Report:
    headers = ["bet", "your EV", "wins", "SD"]
    rows = [
        [bet.name, percent(bet.ev, 2), percent(bet.win_chance, 1, signed=False), f"{bet.sd:.2f}"]
        for bet in result.bets
    ]
    if result.bets[0].count:
        headers += ["bet from", "of rounds", "units per 100"]
        for row, bet in zip(rows, result.bets, strict=True):
            row += ["never" if bet.trigger is None else signed_count(bet.trigger)]
            row += [percent(bet.frequency or 0, 1, signed=False), f"{bet.win_per_100:.2f}"]
    blocks: list[Block] = [*_seen(result.seen), TextTable(headers, rows), ""]
    blocks.append("These are the usual pays. Name a bet for its outcomes, and give --pays.")
    if result.bets[0].ev > 0 and not result.seen:
        blocks.append(_TOO_GOOD)
    return Report("Side bets", result.rules, blocks)


def _one(result: SideBetEdge) -> Report:
    rows = [
        [
            row.outcome,
            "" if row.outcome == LOSS else f"{row.pays:,.10g} to 1",
            percent(row.chance, 4, signed=False),
            f"{1 / row.chance:,.{int(row.chance > 0.01)}f}" if row.chance else "never",
            percent(row.ev),
        ]
        for row in result.outcomes
    ]
    whose = "your edge" if result.ev > 0 else "house edge"
    summary = [
        (whose, percent(abs(result.ev), signed=False)),
        ("wins", f"{percent(result.win_chance, 2, signed=False)} of the time"),
        ("variance", f"{result.variance:.3f}, so an SD of {result.sd:.3f} stakes"),
    ]
    kind, outcomes = (
        KINDS[result.name],
        TextTable(["outcome", "pays", "chance", "1 in", "adds"], rows),
    )
    each = [_IN_SWITCH] if result.rules.switch else []
    blocks: list[Block] = [kind.about, *each, *_seen(result.seen), Facts(summary), "", outcomes]
    return Report(kind.title, result.rules, blocks + _counting(result))


def _seen(seen: str) -> list[str]:
    return [f"With {counted(len(seen.split()), 'card')} seen."] if seen else []


def _counting(result: SideBetEdge) -> list[Block]:
    if result.effects_of_removal is None:
        return []
    if result.tags is None:
        return ["", "Every value of card has the same effect here, so no tags can be proposed."]
    effects = [f"{100 * effect:+z.2f}" for effect in result.effects_of_removal.values()]
    rows = [["removal, %", *effects], ["tags", *_tags(result.tags)]]
    if result.proposed_tags not in (None, result.tags):
        rows.append(["proposed", *_tags(result.proposed_tags or {})])
    by_card = TextTable(["card", *result.tags], rows, gap=0)
    figures = [("correlation", f"{result.correlation or 0:z.2f} with the effects of removal")]
    if result.trigger is None:
        figures.append(("bet from", "never: no count by these tags gives an edge"))
    else:
        kind = "a true count" if result.divided else "a running count"
        start = "" if result.divided else f", starting each shoe at {result.first_count:zg}"
        figures += [
            ("bet from", f"{kind} of {signed_count(result.trigger)}{start}"),
            ("comes", f"in {100 * (result.frequency or 0):.3g}% of rounds"),
            ("edge then", percent(result.ev_when_bet or 0, 2)),
            ("win", f"{result.win_per_100:.3g} units in 100 rounds"),
        ]
    dealt = f"Counted through whole shoes, with {result.rules.cut} cards dealt:"
    return ["", dealt, by_card, "", Facts(figures)]


def _tags(tags: Mapping[str, float]) -> list[str]:
    return [f"{tag:+zg}" if tag else "0" for tag in tags.values()]
