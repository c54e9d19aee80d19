"""A simulation, for people."""

from rich.console import Group, RenderableType
from rich.text import Text

from twentyone.api.simulation import CountRow, Simulation
from twentyone.game.rules import Rules
from twentyone.report.figures import counted, facts, heading, money, percent, signed_count, table

Fact = tuple[str, str]


def render_simulation(result: Simulation) -> Group:
    parts: list[RenderableType] = [heading("Simulation", result.rules)]
    parts += [facts(_setup(result)), ""]
    if result.count:
        # However long, it stays on one line, to be copied.
        ramp = Text(f'Ramp: --bets "{result.bets}"', no_wrap=True, overflow="ignore")
        parts += [_by_count(result), "", ramp, ""]
    with_money = result.count or result.bankroll or result.unit != 1
    parts.append(facts([*_outcome(result), *(_money(result) if with_money else ()), *_run(result)]))
    parts += [Text(warning, style="yellow") for warning in _warnings(result)]
    return Group(*parts)


def count_label(result: Simulation) -> str:
    return "True count" if result.by_true_count else "Running count"


def count_rows(result: Simulation) -> dict[int, CountRow]:
    """The rows by their count, true or running."""
    if result.by_true_count:
        return {row.true_count: row for row in result.by_true_count}
    return {row.running_count: row for row in result.by_running_count or ()}


def dealt(rules: Rules) -> str:
    """The penetration, which decides a counter's game even where it is the default."""
    return f"{100 * rules.penetration:.3g}% dealt" if rules.cut else "shuffled every round"


def _setup(result: Simulation) -> list[Fact]:
    lines = [("Shoe", dealt(result.rules)), ("Strategy", result.strategy)]
    if result.players:
        lines.append(("Other players", f"{result.players}, at an unchanged --rounds-per-hour"))
    if not result.count:
        return lines
    lines.append(("Count", result.count))
    betting, insurance = result.betting_correlation, result.insurance_correlation
    if betting is not None and insurance is not None:
        lines.append(("Correlations", f"betting {betting:.2f}, insurance {insurance:.2f}"))
    if (result.deck_rounding, result.count_rounding) != ("exact", "floor"):
        lines.append(("Rounding", f"{result.deck_rounding} decks, {result.count_rounding}"))
    lines.append(("Indices", result.indices or "none, and no insurance"))
    if result.leave_below is not None:
        lines.append(("Leaves below", f"{result.leave_below:+d}"))
    return lines


def _by_count(result: Simulation) -> RenderableType:
    rows = count_rows(result)
    labels = list(map(signed_count, rows))
    if len(rows) > 1:
        labels[0], labels[-1] = f"{labels[0]} or less", f"{labels[-1]} or more"
    cells = [
        [
            label,
            percent(row.frequency, 2, signed=False),
            percent(row.ev, 2),
            "" if row.standard_error is None else percent(row.standard_error, 2, signed=False),
            f"{row.variance:.3f}",
            _amount(result, row.bet_money) if row.bet else "watch",
        ]
        for label, row in zip(labels, rows.values(), strict=True)
    ]
    return table([count_label(result), "Frequency", "Edge", "±", "Variance", "Bet"], cells, words=0)


def _outcome(result: Simulation) -> list[Fact]:
    flat = result.average_bet == 1 and result.bets in (None, "0:1")

    def per_round(value: float, *, signed: bool = True) -> str:
        return percent(value, signed=signed) if flat else f"{value:{'+' if signed else ''}.5f}"

    ev = per_round(result.ev)
    if result.standard_error is not None:
        ev += f" ± {per_round(result.standard_error, signed=False)}"
    lines = [("Player's EV", f"{ev} {'of the bet' if flat else 'units a round'}")]
    if result.interval_95:
        lines.append(("95% interval", " to ".join(map(per_round, result.interval_95))))
    lines.append(("SD", f"{result.sd:.4f} {'bets' if flat else 'units'} a round"))
    if not flat and result.average_bet:
        edge = percent(result.ev / result.average_bet)
        lines.append(("Average bet", f"{result.average_bet:.3f} units, with an edge of {edge}"))
    shares = (percent(share, 2, signed=False) for share in (result.won, result.pushed, result.lost))
    return [*lines, ("Rounds", "{} won, {} pushed, {} lost".format(*shares))]


def _money(result: Simulation) -> list[Fact]:
    def amount(value: float, error: float | None = None, *, signed: bool = False) -> str:
        return _amount(result, value, signed=signed, error=error)

    trip, pace = result.trip, f"{result.rounds_per_hour:g}"
    hourly = amount(result.win_per_hour, result.win_per_hour_standard_error, signed=True)
    lines = [("", ""), ("Unit", money(result.unit))] if _in_money(result) else [("", "")]
    lines += [
        (
            "Per 100 rounds",
            amount(result.win_per_100, result.win_per_100_standard_error, signed=True),
        ),
        ("Per hour", f"{hourly} at {pace} rounds; SD {amount(result.sd_per_hour)}"),
    ]
    if result.n0 and result.score and result.bankroll_for_risk:
        needed = amount(result.bankroll_for_risk, result.bankroll_for_risk_standard_error)
        lines += [
            ("N0", f"{_within(result.n0, result.n0_standard_error, ',.0f')} rounds"),
            ("SCORE", _within(result.score, result.score_standard_error, ",.1f")),
            ("Bankroll needed", f"{needed} for a {100 * result.risk:.3g}% risk of ruin"),
        ]
    if result.ev <= 0:
        lines.append(("Risk of ruin", "certain, in the long run: this play has no edge"))
    elif result.bankroll and result.risk_of_ruin is not None:
        error = result.risk_of_ruin_standard_error
        ruin = _within(result.risk_of_ruin, error, ".2%")
        lines.append(("Risk of ruin", f"{ruin} with {money(result.bankroll)}"))
    ends = f"{amount(trip.low, signed=True)} to {amount(trip.high, signed=True)}"
    odds = f"ahead {trip.chance_ahead:.0%} of the time"
    if trip.risk_of_ruin is not None:
        odds += f", ruined {trip.risk_of_ruin:.2%}"
    return [
        *lines,
        (f"{trip.hours:g}-hour trip", f"{amount(trip.expected, signed=True)} expected; {odds}"),
        ("", f"95% of trips end from {ends}"),
    ]


def _run(result: Simulation) -> list[Fact]:
    speed = f"{result.rounds_per_second:,.0f} a second"
    rounds, workers = counted(result.rounds, "round"), counted(result.workers, "worker")
    return [
        ("", ""),
        ("Played", f"{rounds} in {result.seconds:.2f} s: {speed} on {workers}"),
        ("Seed", f"{result.seed}  (± is one standard error)"),
    ]


def _warnings(result: Simulation) -> list[str]:
    warnings = []
    interval, ruin = result.interval_95, result.risk_of_ruin
    if result.count and (interval is None or interval[0] < 0 < interval[1]):
        warnings.append("Too few rounds to tell whether this play wins or loses: ask for more.")
    error = result.risk_of_ruin_standard_error or 0
    if result.ev > 0 and ruin is not None and ruin - 2 * error > result.risk:
        limit = f"{100 * result.risk:.3g}%"
        warnings.append(
            f"No stakes at this table keep the risk of ruin under {limit}: these are the safest. "
            "Sitting out poor counts helps: see --watch-below and --leave-below."
            if result.sized
            else f"At these stakes the risk of ruin is above {limit}."
        )
    if result.fitted and result.bankroll and result.unit == 1 and not result.sized:
        warnings.append("The unit is $1. To size it for the bankroll, add --risk or --table-min.")
    if result.interrupted:
        warnings.append("Stopped early. These are the rounds done so far.")
    return warnings


def _in_money(result: Simulation) -> bool:
    return result.unit != 1 or result.bankroll is not None


def _amount(
    result: Simulation, value: float, *, signed: bool = False, error: float | None = None
) -> str:
    """In money if the user spoke of money, else in units."""
    places = 0 if abs(value) >= 100 else 2
    if _in_money(result):
        text = money(round(value, places), signed=signed)
        return text if error is None else f"{text} ± {money(round(error, places))}"
    text = f"{round(value, places):{'+' if signed else ''},.10g}"
    text += "" if error is None else f" ± {error:,.{places}f}"
    return f"{text} {'unit' if text == '1' else 'units'}"


def _within(value: float, error: float | None, form: str) -> str:
    return f"{value:{form}}" + ("" if error is None else f" ± {error:{form}}")
