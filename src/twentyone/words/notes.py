"""What a reader must be told about a simulation, beyond its figures."""

from collections.abc import Iterator
from typing import NamedTuple

from twentyone.study.simulation import Simulation
from twentyone.words.side_play import IN_A_SIMULATION
from twentyone.words.stakes import amount, share_text, spread_text, table_limits

_SLIGHTLY_SAFER = 1e-4
_LEAST_USEFUL_CORRELATION = 0.3


class Note(NamedTuple):
    """`see` has the options that would help, for each front end to name as it labels them."""

    text: str
    see: tuple[str, ...] = ()


def headline(result: Simulation) -> str:
    """That the game cannot be beaten, where that is so, and otherwise ""."""
    if result.beatable is not False or (result.spread == 1 and not result.fitted):
        return ""
    table = f" at a table of {table_limits(result)}" if result.table_max else ""
    text = (
        f"This game cannot be beaten with this count and a spread of {spread_text(result)}{table}."
    )
    if not result.fitted:
        return text
    loss = amount(result, -result.win_per_hour)
    return f"{text} If you play, bet the minimum, and expect to lose {loss} an hour."


def warnings(result: Simulation) -> Iterator[Note]:
    """What to know before trusting the figures."""
    if result.indices_note:
        yield Note(result.indices_note)
    interval, error = result.interval_95, result.standard_error
    if result.count and (interval is None or interval[0] < 0 < interval[1]):
        yield Note("Too few rounds to tell whether this play wins or loses: ask for more.")
    elif (result.side_win_per_100 or 0) < result.win_per_100 < 0:
        yield Note("The side bet loses more than the main bet wins.", ("side_count", "side_stake"))
    elif result.ev < 0 and result.beatable:
        spread = spread_text(result)
        yield Note(f"These bets lose, though the best ramp of {spread}, with no cover, would win.")
    elif result.ev < 0 and result.fitted and result.beatable is None:
        yield Note(
            "If this game can be beaten at all, it is by too little to show in these rounds."
        )
    follows = result.betting_correlation
    if follows is not None and follows < _LEAST_USEFUL_CORRELATION and (result.spread or 1) > 1:
        text = f"This count hardly follows this game: its betting correlation is {follows:z.2f}."
        yield Note(f"{text} Tags of your own may do far better.", ("count",))
    if result.precision and not result.interrupted and (error is None or error > result.precision):
        yield Note("The rounds ran out before the precision was reached.")
    if result.ev > 0 and (result.risk_of_ruin or 0) > result.risk:
        yield _too_risky(result)
    if result.fitted and result.bankroll and result.unit == 1 and not result.sized:
        yield Note("The unit is $1, and is not sized for the bankroll.", ("risk", "table_min"))
    if result.count_by == "running" and result.deck_rounding != "exact":
        text = "This count goes by its running count here, so judging the decks changes nothing."
        yield Note(text, ("count_by",))
    if result.side_frequency:
        yield Note(IN_A_SIMULATION)
    if result.interrupted:
        yield Note("Stopped early. These are the rounds done so far.")


def hints(result: Simulation) -> Iterator[Note]:
    """What would do better."""
    if result.side_frequency and 0 < (result.score or 0) < (result.score_without_side_bet or 0):
        text = f"Without the side bet, the SCORE as bet is {result.score_without_side_bet:,.1f}."
        yield Note(text, ("side_stake", "side_trigger" if result.side_count else "side_count"))
    merit = "the win" if result.sized else "the SCORE"
    # A ramp that wins as much only by taking too much risk has not come free.
    if result.simplicity_cost or (result.simplicity_cost == 0 and not result.least_risk_of_ruin):
        cost = f"{result.simplicity_cost:.1%} of {merit}" if result.simplicity_cost else "nothing"
        yield Note(f"Against optimal bets, keeping the ramp simple costs {cost}.")
    if result.wider_spread_gain and result.spread:
        yield Note(
            f"The spread of {spread_text(result)} is the limit: 1-{2 * result.spread:.4g} "
            f"would add {result.wider_spread_gain:.0%} to {merit}.",
        )


def _too_risky(result: Simulation) -> Note:
    """It claims no more than the search for a ramp has shown."""
    limit, least = share_text(result.risk), result.least_risk_of_ruin
    if least is None:
        return Note(f"At these stakes the risk of ruin is above {limit}.")
    sitting_out = ("watch_below", "enter_at")
    if result.simplicity_cost is None:
        return Note(
            f"At this table no ramp of {spread_text(result)} in whole units keeps the risk of ruin "
            f"under {limit}: this one is the safest. Sitting out poor counts helps.",
            sitting_out,
        )
    text = f"No simple ramp was found that keeps the risk of ruin under {limit}."
    if least < (result.risk_of_ruin or 0) - _SLIGHTLY_SAFER:
        return Note(f"{text} Optimal bets bring it down to {share_text(least)}.", ("bets",))
    return Note(f"{text} Sitting out poor counts helps.", sitting_out)
