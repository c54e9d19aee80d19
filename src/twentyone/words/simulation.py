"""A simulation's figures, each with its label, for any front end."""

import math
from fractions import Fraction

from twentyone.game.plays import offers_insurance
from twentyone.game.shown import ACE_UP
from twentyone.study.pictures import folded_rows
from twentyone.study.simulation import CountRow, Simulation
from twentyone.words import stakes
from twentyone.words.figures import chance_text, counted, money, percent, signed_count
from twentyone.words.stakes import Fact, amount, score_text, within


def setup(result: Simulation) -> list[Fact]:
    lines = [("Shoe", stakes.dealt(result.rules)), ("Strategy", result.strategy)]
    if result.count:
        lines.append(("Count", stakes.count_in_words(result)))
        betting, insurance = result.betting_correlation, result.insurance_correlation
        if betting is not None:
            insuring = "" if insurance is None else f", insurance {insurance:.2f}"
            lines.append(("Correlations", f"betting {betting:.2f}{insuring}"))
        lines.append(("Indices", _indices(result)))
    return lines + stakes.assumptions(result)


def _indices(result: Simulation) -> str:
    if not offers_insurance(ACE_UP, result.rules):
        return result.indices or "none"
    if result.indices and result.rules.dealer_shows == 2:
        return f"{result.indices}, and insurance when the hole card is a ten"
    return result.indices or "none, and no insurance"


def by_count(result: Simulation) -> list[list[str]]:
    """A table: its headings, and then a row for each count."""
    rows = [[signed_count(at), *_cells(result, row)] for at, row in folded_rows(result).items()]
    if len(rows) > 1:
        rows[0][0] += " or less"
        rows[-1][0] += " or more"
    return [[stakes.count_label(result), "Frequency", "Edge", "±", "Variance", "Bet"], *rows]


def _cells(result: Simulation, row: CountRow) -> list[str]:
    bet, error = amount(result, row.bet_money), row.standard_error
    if row.spots > 1:
        bet = f"{row.spots} × {bet}"
    if 0 < row.share_played < 0.995:
        bet = f"({row.share_played:.0%} in) {bet}"
    return [
        percent(row.frequency, 2, signed=False),
        percent(row.ev, 2),
        percent(max(error, 1e-5), 3 if result.adjust_luck else 2, signed=False) if error else "",
        f"{row.variance:.3f}",
        bet if row.share_played else "watch",
    ]


def per_round(result: Simulation) -> list[Fact]:
    flat = result.average_bet == 1 and result.bets in (None, "0:1")
    error = result.standard_error
    places = min(8, max(5, -math.floor(math.log10(error)))) if error else 5

    def figure(value: float, error: float | None = None, places: int = places) -> str:
        form = f".{places - 2}%" if flat else f".{places}f"
        return f"{value:+z{form}}" + ("" if error is None else f" ± {error:{form}}")

    # In Switch a unit is on each hand, and these figures are per unit of the two together.
    each, bet = (" for each hand", "the two bets") if result.rules.switch else ("", "the bet")
    ev = f"{figure(result.ev, error)} {f'of {bet}' if flat else f'units a round{each}'}"
    lines = [("Player's EV", f"{ev}, all spots together" if result.spots > 1 else ev)]
    if result.interval_95:
        lines.append(("95% interval", " to ".join(map(figure, result.interval_95))))
    if result.adjust_luck:
        raw = figure(result.raw_ev, result.raw_standard_error, 5)
        lines.append(("Money won", f"{raw}, before luck was taken out"))
    sd = f"{result.sd:.4f} {'bets' if flat else 'units'} a round"
    lines.append(("SD", f"2 × {sd}, for both hands together" if result.rules.switch else sd))
    if not flat and result.average_bet:
        edge = (
            ""
            if result.side_bet
            else f", with an edge of {percent(result.ev / result.average_bet)}"
        )
        lines.append(("Average bet", f"{result.average_bet:.3f} units{each}{edge}"))
    shares = (percent(share, 2, signed=False) for share in (result.won, result.pushed, result.lost))
    common = [one for one in result.round_results if one.chance >= 0.005]
    hands = result.rules.first_hands
    nets = ", ".join(
        f"{signed_count(Fraction(one.net * hands))} in {one.chance:.1%}" for one in common
    )
    return [
        *lines,
        ("Rounds", "{} won, {} pushed, {} lost".format(*shares)),
        ("Bets won", nets),
        *_side_bet(result),
    ]


def _side_bet(result: Simulation) -> list[Fact]:
    if result.side_ev is None:
        return []
    error = result.side_ev_standard_error
    ev = percent(result.side_ev) + ("" if error is None else f" ± {max(error, 1e-5):.3%}")
    won = result.side_win_per_100 or 0, result.side_win_per_100_standard_error
    return [
        (
            "Side bet's EV",
            f"{ev}, made in {stakes.share_text(result.side_frequency or 0)} of rounds",
        ),
        ("", f"{amount(result, *won, signed=True)} per 100 rounds"),
    ]


def winnings(result: Simulation) -> list[Fact]:
    pace = result.rounds_dealt_per_hour
    lines = [("Unit", money(result.unit))] if stakes.in_money(result) else []
    if pace != 100:
        per_100 = amount(result, result.win_per_100, result.win_per_100_standard_error, signed=True)
        lines.append(("Per 100 rounds", per_100))
    hourly = amount(result, result.win_per_hour, result.win_per_hour_standard_error, signed=True)
    sd = amount(result, result.sd_per_hour)
    lines.append(("Per hour", f"{hourly} at {round(pace, 1):g} rounds; SD {sd}"))
    if result.share_played < 1 or result.shoes_left_per_100:
        played = f"{result.share_played * pace:.1f} rounds played"
        if result.shoes_left_per_100:
            played += f", {result.shoes_left_per_100 * pace / 100:.1f} shoes left early"
        lines.append(("", played))
    if result.game_score is not None:
        best = score_text(result.game_score, result.game_score_standard_error)
        lines.append(("Game's SCORE", f"{best} with its best ramp of {stakes.spread_text(result)}"))
    if result.n0 and result.score and result.bankroll_for_risk:
        needed = amount(result, result.bankroll_for_risk, result.bankroll_for_risk_standard_error)
        lines += [
            ("SCORE as bet", score_text(result.score, result.score_standard_error)),
            (
                "N0",
                f"{within(result.n0, round(result.n0_standard_error or 0) or None, ',.0f')} rounds",
            ),
            ("Bankroll needed", f"{needed} for a {stakes.share_text(result.risk)} risk of ruin"),
        ]
    if result.ev <= 0:
        lines.append(("Risk of ruin", "certain, in the long run: this play has no edge"))
    elif result.bankroll and result.risk_of_ruin is not None:
        ruin = _risk_text(result.risk_of_ruin, result.risk_of_ruin_standard_error)
        lines.append(("Risk of ruin", f"{ruin} with {money(result.bankroll)}"))
    return lines


def _risk_text(risk: float, error: float | None = None) -> str:
    return "under 0.01%" if risk < 1e-4 else within(risk, error, ".2%")


def trip(result: Simulation) -> list[Fact]:
    figures = result.trip
    low, high, expected = (
        amount(result, won, signed=True) for won in (figures.low, figures.high, figures.expected)
    )
    lines = [
        (
            f"{figures.hours:g}-hour trip",
            f"{expected} expected; ahead {chance_text(figures.chance_ahead)} of the time",
        ),
        ("", f"95% of trips end from {low} to {high}"),
    ]
    if result.pocket and figures.risk_of_ruin is not None:
        ruined = _risk_text(figures.risk_of_ruin)
        lines.append(("", f"{ruined} lose all of the {money(result.pocket)} in pocket"))
    return lines


def goal(result: Simulation) -> list[Fact]:
    if result.goal is None:
        return []
    ever = f"{result.goal.chance:.1%} with all of the bankroll and no limit of time"
    lines = [
        ("Goal", f"{money(result.goal.amount)}: {result.goal.chance_in_trip:.1%} within the trip"),
        ("", ever),
    ]
    if result.goal.hours is not None and result.goal.chance >= 0.0005:
        lines.append(
            ("", f"those who get there take {stakes.hours_text(result.goal.hours)} on average")
        )
    return lines


def costs(result: Simulation) -> list[Fact]:
    lines: list[Fact] = []
    for cost in result.costs:
        hourly = amount(result, cost.win_per_hour, cost.win_per_hour_standard_error)
        score = "" if cost.score is None else f", {cost.score:z.1f} of SCORE"
        label = "" if lines else "Cost per hour"
        lines.append((label, f"{stakes.HANDICAPS[cost.of]}: {hourly}{score}"))
    return lines


def run(result: Simulation) -> list[Fact]:
    rounds, workers = counted(result.rounds, "round"), counted(result.workers, "worker")
    return [
        ("Played", f"{rounds} in {result.seconds:.2f} s on {workers}"),
        ("Seed", f"{result.seed}  (± is one standard error)"),
    ]
