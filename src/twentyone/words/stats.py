"""The player's record in words: its totals, and its tables with their headers first."""

from collections.abc import Iterator, Sequence

from twentyone.game.shown import COLUMN_NAMED
from twentyone.record.mistake_map import Sheet
from twentyone.record.stats import CellRecord, Stats
from twentyone.words.figures import money, percent
from twentyone.words.narration import side_bet_title

NOTHING_YET = "Nothing is saved yet: `twentyone play` deals the first round."


def totals(stats: Stats) -> Iterator[tuple[str, str]]:
    yield "Rounds", f"{stats.rounds:,}, with {money(stats.wagered)} bet"
    yield "Result", money(stats.net, signed=True)
    if stats.side_bets:
        yield "Side bets", money(stats.side_net, signed=True)
    restarts = f" (new bankrolls taken: {stats.new_bankrolls:,})" if stats.new_bankrolls else ""
    yield "Bankroll", money(stats.bankroll) + restarts
    right = "" if stats.accuracy is None else f", {_share(stats.accuracy)} right"
    unpriced = f", {stats.unpriced:,} not priced yet" if stats.unpriced else ""
    yield "Decisions", f"{stats.decisions:,}{right}{unpriced}"
    yield "Mistakes", f"{stats.mistakes:,}, which cost {money(stats.mistake_cost)}"


def periods(stats: Stats) -> Iterator[Sequence[str]]:
    yield "from", "rounds", "right", "cost", "of bets", "result"
    for period in stats.periods:
        yield (
            period.start[:16].replace("T", " "),
            f"{period.rounds:,}",
            _share(period.accuracy),
            money(period.mistake_cost),
            percent(period.cost_share, 2, signed=False),
            money(period.net, signed=True),
        )


def dearest_cells(stats: Stats) -> Iterator[Sequence[str]]:
    yield "dearest", "wrong", "cost"
    for cell in stats.dearest_cells:
        wrong = f"{cell.mistakes:,} of {cell.decisions:,}"
        yield _cell_name(cell, "against"), wrong, money(cell.mistake_cost)


def _cell_name(cell: CellRecord, link: str) -> str:
    return f"{cell.hand} {link} {cell.up}" if COLUMN_NAMED[cell.up].values else cell.hand


def sheet_title(sheet: Sheet) -> str:
    """The ordinary sheet has none."""
    first, last = sheet.ups[0], sheet.ups[-1]
    both = f"Against two cards, {first.column_name} to {last.column_name.split()[-1]}"
    return ("With no dealer's card seen", "", both)[len(first.values)]


def how_to_drill(stats: Stats, *, filtered: bool) -> str:
    worst = _cell_name(stats.dearest_cells[0], "v")
    rules = f' --rules "{stats.rules}"' if filtered else ""
    return f'To drill one: twentyone train --habit "{worst}"{rules}'


def side_bets(stats: Stats) -> Iterator[Sequence[str]]:
    yield "bet", "times", "staked", "expected", "result"
    for side in stats.side_bets:
        expected = "-" if side.expected is None else money(side.expected, signed=True)
        staked = f"{side.bets:,}", money(side.wagered)
        yield side_bet_title(side.name), *staked, expected, money(side.net, signed=True)


def drills(stats: Stats) -> Iterator[Sequence[str]]:
    yield "drill", "answers", "right"
    for drill in stats.drills:
        yield drill.drill, f"{drill.answers:,}", _share(drill.accuracy)


def _share(share: float | None) -> str:
    return "-" if share is None else percent(share, 1, signed=False)
