"""A simulation's money, bets and assumptions in words, which a comparison shares."""

from twentyone.game.rules import Rules
from twentyone.strategy.ramp import read_ramp
from twentyone.study.simulation import Simulation, source_of
from twentyone.words.figures import counted, money, signed_count
from twentyone.words.side_play import side_terms

Fact = tuple[str, str]

HANDICAPS = {
    "raise_after_loss": "no raise after a loss",
    "lower_after_win": "no cut after a win",
    "max_jump": "the limit on jumps",
    "play_errors": "playing errors",
    "count_errors": "counting errors",
    "all": "all together",
}


def dealt(rules: Rules) -> str:
    """The penetration, which decides a counter's game even where it is the default."""
    return f"{100 * rules.penetration:.3g}% dealt" if rules.cut else "shuffled every round"


def in_money(result: Simulation) -> bool:
    """Whether the user spoke of money, and not only of units."""
    return result.unit != 1 or result.pocket is not None or source_of(result)[0].ramp.in_money


def amount(
    result: Simulation,
    value: float,
    error: float | None = None,
    *,
    signed: bool = False,
    bare: bool = False,
) -> str:
    """In money if the user spoke of money, else in units, which go unsaid if it is `bare`."""
    places = 0 if abs(value) >= 100 and not (error and error < 0.5) else 2
    if in_money(result):
        text = money(round(value, places), signed=signed)
        if error is None:
            return text
        cents = ".00" if places and "." not in text else ""
        return f"{text}{cents} ± ${max(10**-places, error):,.{places}f}"
    places += bool(error and error < 0.005)
    text = f"{round(value, places):{'+' if signed else ''}z,.10g}"
    if error is not None:
        text = f"{value:{'+' if signed else ''}z,.{places}f} ± {error:,.{places}f}"
    return text if bare else f"{text} {'unit' if text == '1' else 'units'}"


def within(value: float, error: float | None, form: str) -> str:
    return f"{value:{form}}" + ("" if error is None else f" ± {error:{form}}")


def score_text(score: float, error: float | None) -> str:
    return within(score, error, "z,.2f" if error is not None and error < 0.5 else "z,.1f")


def share_text(share: float) -> str:
    return f"{100 * share:.3g}%"


def spread_text(result: Simulation) -> str:
    return f"1-{result.spread or 1:.4g}"


def ramp_in_words(result: Simulation) -> str:
    """Such as "$15; $25 from +1; 2 × $50 from +3"."""
    words: list[str] = []
    for step in read_ramp(result.bets or "0:1").steps:
        bet = amount(result, float(step.units) * result.unit, bare=True) if step.units else "watch"
        spots = f"{step.spots}×" if step.units and (step.spots or 1) > 1 else ""
        words.append(f"{spots}{bet}" + (f" from {signed_count(step.count)}" if words else ""))
    return ", ".join(words) + on_each_hand(result.rules)


def on_each_hand(rules: Rules) -> str:
    """What follows a bet or a ramp, where it is made twice."""
    return ", on each hand" if rules.switch else ""


def count_in_words(result: Simulation) -> str:
    words = [str(result.count)]
    if result.count_by == "running" or result.initial_running_count:
        words.append(f"by {result.count_by} count, starting at {result.initial_running_count:zg}")
    if result.ace_side_count:
        words.append("aces on the side")
    if result.count_by == "true" and result.deck_rounding != "exact":
        words.append(f"{result.deck_rounding} decks")
    if result.count_rounding != "floor":
        words.append({"round": "rounded", "truncate": "truncated"}[str(result.count_rounding)])
    return ", ".join(words)


def hours_text(hours: float) -> str:
    """Such as "40 minutes", "1 hour" or "1,250 hours"."""
    if hours < 1:
        return counted(max(1, round(60 * hours)), "minute")
    return counted(round(hours), "hour")


def table_limits(result: Simulation) -> str:
    """Such as "$15 to $500", or "" if none was given."""
    least, most = (limit and money(limit) for limit in (result.table_min, result.table_max))
    if least and most:
        return f"{least} to {most}"
    return f"{least} minimum" if least else f"{most} maximum" if most else ""


def count_label(result: Simulation) -> str:
    return f"{result.count_by} count".capitalize()


def assumptions(result: Simulation) -> list[Fact]:
    """The table, side bet, wonging, cover and errors, where there are any."""
    marks = {
        "watches until {}": result.enter_at,
        "once in, leaves under {}": result.exit_below,
        "leaves any shoe under {}": result.leave_below,
    }
    wonging = [text.format(signed_count(at)) for text, at in marks.items() if at is not None]
    if result.search_minutes is not None:
        wonging.append(f"{result.search_minutes:g} min to find a new shoe")
    spots = counted(result.spots, "spot")
    if len({row.spots for row in result.by_count.values()}) > 1:
        spots = f"up to {spots}"
    parts = {
        "Table": _those_that_apply(
            (table_limits(result), table_limits(result)),
            (result.spots > 1, spots),
            (result.rules.switch, "two hands, with the bet on each"),
            (result.players, counted(result.players, "other player")),
        ),
        "Side bet": side_terms(result, result.rules, amount(result, result.side_stake or 0)),
        "Wonging": "; ".join(wonging),
        "Cover": _those_that_apply(
            (not result.raise_after_loss, HANDICAPS["raise_after_loss"]),
            (not result.lower_after_win, HANDICAPS["lower_after_win"]),
            (result.max_jump, f"jumps of at most {result.max_jump}×"),
        ),
        "Errors": _those_that_apply(
            (result.play_errors, f"{share_text(result.play_errors)} of decisions"),
            (result.count_errors, f"{share_text(result.count_errors)} of cards missed"),
        ),
    }
    return [(label, words) for label, words in parts.items() if words]


def _those_that_apply(*phrases: tuple[object, str]) -> str:
    return "; ".join(phrase for applies, phrase in phrases if applies)
