"""What is said of trips."""

from twentyone.study.trips import SystemTrips, Trips
from twentyone.words.figures import chance_text, counted, money, percent
from twentyone.words.side_play import ON_A_TRIP, side_terms
from twentyone.words.stakes import Fact, dealt, hours_text, on_each_hand, within

SYSTEM_NAMES = {
    "flat": "Flat bets",
    "martingale": "Martingale",
    "paroli": "Paroli",
    "dalembert": "d'Alembert",
    "fibonacci": "Fibonacci",
    "oscar": "Oscar's grind",
    "labouchere": "Labouchère",
}
SYSTEM_RULES = {
    "flat": "Bet the same every round.",
    "martingale": "Double after each loss, and go back to one bet after a win.",
    "paroli": "Double after each win. Go back to one bet after a loss, or after three wins.",
    "1-3-2-6": "Bet 1, 3, 2 and 6 while you win, and start again after a loss.",
    "dalembert": "Add one bet after a loss, and take one away after a win.",
    "fibonacci": "Go one step along 1, 1, 2, 3, 5, 8… after a loss, and two back after a win.",
    "oscar": "Add one bet after each win, until you are one bet ahead. Then start again.",
    "labouchere": "Bet the ends of the line 1 2 3 4. Cross them off after a win, and add the stake "
    "to the line after a loss.",
}
_COUPONS = {"match_play": "Match play", "free_chip": "Free chip"}


def system_name(name: str) -> str:
    first, space, rest = name.partition(" ")
    return SYSTEM_NAMES.get(first, first) + space + rest


def answer(result: Trips, trips: SystemTrips | None = None) -> str:
    """What happens, in a few plain sentences. It is of the first system unless `trips` is given."""
    trips = trips or result
    goal = ""
    if result.stop_win:
        goal = f" You get {money(result.stop_win)} ahead on {chance_text(trips.chance_stop_win)}."
    average = f"you {'win' if trips.mean > 0 else 'lose'} about {_rounded(abs(trips.mean))}"
    if abs(trips.mean) <= 2 * (trips.mean_standard_error or 0):
        bound = _rounded(abs(trips.mean) + 2 * (trips.mean_standard_error or 0))
        average = f"the result is within {bound} of even: too small for this many trips to show"
    return (
        f"You go broke on {chance_text(trips.chance_broke)} of trips, and leave ahead on "
        f"{chance_text(trips.chance_ahead)}.{goal} On average {average}."
    )


def setup(result: Trips) -> list[Fact]:
    stakes = f"{money(result.bankroll)} to take; bets from {money(result.bet)}"
    if result.table_max:
        stakes += f" to {money(result.table_max)}"
    length = "until the bonus is cleared"
    if result.hours is not None and result.rounds is not None:
        length = f"up to {counted(result.rounds, 'round')}"
    stops = (("ahead", result.stop_win), ("behind", result.stop_loss))
    play = [result.strategy, result.count, result.indices and f"{result.indices} indices"]
    bets = result.bets and f"{result.bets}, in units of {money(result.bet)}"
    if result.resize_unit:
        bets = f"{bets or 'flat'}, resized as the money moves"
    lines = {
        "Money": stakes + on_each_hand(result.rules),
        "Length": f"{length}, at {round(result.rounds_per_hour, 1):g} an hour",
        "Leaves": " or ".join(f"{money(stop)} {side}" for side, stop in stops if stop),
        "Play": "; ".join(filter(None, [*play, dealt(result.rules)])),
        "Bets": bets or ("" if result.systems[1:] else system_name(result.system)),
        "Side bet": side_terms(result, result.rules, money(result.side_stake or 0)),
    }
    return [(label, text) for label, text in lines.items() if text]


def figures(result: Trips, trips: SystemTrips | None = None) -> list[Fact]:
    """One system's figures, each with its standard error."""
    trips = trips or result
    chances = {
        "Goes broke": (trips.chance_broke, trips.chance_broke_standard_error),
        "Leaves ahead": (trips.chance_ahead, trips.chance_ahead_standard_error),
    }
    if result.stop_win:
        chances["Reaches the goal"] = trips.chance_stop_win, trips.chance_stop_win_standard_error
    if result.stop_loss:
        chances["Hits the stop-loss"] = (
            trips.chance_stop_loss,
            trips.chance_stop_loss_standard_error,
        )
    if trips.chance_cleared is not None:
        chances["Clears the bonus"] = trips.chance_cleared, trips.chance_cleared_standard_error
    low, median, high = (money(won, signed=True) for won in (trips.low, trips.median, trips.high))
    rounds = within(trips.mean_rounds, trips.mean_rounds_standard_error, ",.1f")
    return [
        *((label, within(chance, error, ".1%")) for label, (chance, error) in chances.items()),
        ("Mean result", _money_within(trips.mean, trips.mean_standard_error, signed=True)),
        ("SD", _money_within(trips.sd, trips.sd_standard_error)),
        ("Results", f"95% from {low} to {high}; the middle one {median}"),
        ("Time played", f"{rounds} rounds, or about {hours_text(trips.mean_hours)}"),
        ("Staked", _money_within(trips.mean_staked, trips.mean_staked_standard_error)),
        ("Won of that", _edge(trips)),
        *_side_bet(trips),
    ]


def _side_bet(trips: SystemTrips) -> list[Fact]:
    if not trips.mean_side_staked:
        return []
    won = _money_within(trips.mean_side_won or 0, trips.mean_side_won_standard_error, signed=True)
    return [("On the side", f"{won}, from {_rounded(trips.mean_side_staked)} staked")]


def side_by_side(result: Trips) -> list[list[str]]:
    """A table: its headings, and then a row for each system."""
    goal = ["Goal"] if result.stop_win else []
    rows = [["System", "Broke", "Ahead", *goal, "Mean result", "Staked", "Won of that"]]
    for trips in result.systems:
        chances = [trips.chance_broke, trips.chance_ahead, trips.chance_stop_win][: 2 + len(goal)]
        rows.append(
            [
                system_name(trips.system),
                *(f"{chance:.1%}" for chance in chances),
                _money_within(trips.mean, trips.mean_standard_error, signed=True),
                _rounded(trips.mean_staked),
                _edge(trips),
            ]
        )
    return rows


def coupons(result: Trips) -> list[Fact]:
    return [
        (
            _COUPONS[coupon.kind],
            f"one of {money(coupon.face_value)} is worth "
            f"{_money_within(coupon.worth, coupon.standard_error)}, on top of the trip",
        )
        for coupon in result.coupons
    ]


def notes(result: Trips) -> list[str]:
    """What systems do and do not change, and what is assumed of each offer."""
    lines = []
    if any(trips.system != "flat" for trips in result.systems):
        lines.append(
            "No system changes the edge on the money staked. It changes how much is staked, and "
            "how wins and losses are shared among trips. The edge only gets worse when a large "
            "stake leaves too little to double or split."
        )
    if result.mean_side_staked:
        lines.append(ON_A_TRIP)
    if result.rebate:
        lines.append(
            f"The rebate is taken to be {100 * result.rebate:g}% of each trip's net loss, paid in "
            "cash at its end, with no least amount of play."
        )
    if result.bonus and result.wagering:
        lines.append(
            f"The bonus of {money(result.bonus)} is taken to be playable at once. Each first bet "
            f"counts in full towards the {money(result.bonus * result.wagering)} to be staked, and "
            "you leave when that is done. If you leave sooner, the bonus is taken back. Many "
            "offers count only a part of each blackjack bet: multiply the requirement to match."
        )
    if result.coupons:
        lines.append(
            "A coupon or free chip is taken to be bet once. It wins its face value if the round "
            "wins, even on a blackjack, and stays on a push. Match play needs as much cash beside "
            "it, and only the cash is doubled or split."
        )
    if result.interrupted:
        lines.append("Stopped early. These are the trips done so far.")
    return lines


def run(result: Trips) -> list[Fact]:
    each = " of each system" if result.systems[1:] else ""
    return [
        ("Played", f"{counted(result.trips, 'trip')}{each} in {result.seconds:.2f} s"),
        ("Seed", f"{result.seed}  (± is one standard error)"),
    ]


def _edge(trips: SystemTrips) -> str:
    if trips.edge is None:
        return "nothing was staked"
    error = trips.edge_standard_error
    return percent(trips.edge, 2) + ("" if error is None else f" ± {error:.2%}")


def _rounded(amount: float) -> str:
    return money(round(amount, 0 if abs(amount) >= 3 else 2))


def _money_within(amount: float, error: float | None, *, signed: bool = False) -> str:
    places = 0 if error and error > 0.5 else 2
    text = money(round(amount, places), signed=signed)
    return text if error is None else f"{text} ± {money(round(error, places))}"
