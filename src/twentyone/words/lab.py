"""What the lab says of itself, and the few figures that head its results."""

import re
from typing import NamedTuple

from twentyone.game.rules import Rules
from twentyone.study.simulation import Simulation
from twentyone.words import stakes
from twentyone.words.figures import counted, money

PAGE = {
    "purpose": "Which game to play, what to bet, and what it risks, for a card counter.",
    "invitation": "What is a game worth to you?",
    "introduction": (
        "Counting cards shows when the shoe favours you, and a ramp bets more at those times. "
        "Choose a game or several, and press Run: the lab plays millions of rounds of each. "
        "After that, you can change the money and the bets, and see the answer at once."
    ),
    "caution": "The edge is small and luck is large. Without counting, the house wins.",
    "example_ramp": "0:1, 2:4, 4:8",
    "ramp_help": "Count:units. 0 sits out; 2:2x4 plays two spots.",
    "preparing": "Getting ready. The very first run compiles, which takes a moment.",
    "queued": "The lab makes one run at a time. Yours is next, after this one.",
    "stopping": "Stopping keeps the rounds played so far, of every game.",
    "plan_help": "Keep this game, count, indices and bets, to practise them and to log visits by.",
    "delete_plan": "Visits that were logged by this plan keep their figures.",
    "outdated": "These figures are from before you changed:",
}
EXAMPLES = {
    "Which of three casinos?": {"games": "vegas-strip|atlantic-city|downtown"},
    "What is a deeper cut worth?": {"games": "6D 4/6|6D 4.5/6|6D 5/6"},
    "A $15 shoe, or a $25 double deck?": {
        "games": "vegas-strip|downtown",
        "table_min_1": "15",
        "table_min_2": "25",
    },
    "Does wonging pay?": {"games": "6D", "enter_at": "1", "exit_below": "0", "leave_below": "-2"},
}
AS_FOR_ALL = "as for all"


class KeyFigure(NamedTuple):
    label: str
    value: str
    detail: str


def depth(rules: Rules) -> str:
    """Such as "75% dealt, 1.5 decks cut"."""
    if not rules.cut or rules.decks == "infinite":
        return stakes.dealt(rules).capitalize()
    behind = round((1 - rules.penetration) * rules.decks, 2)
    return f"{stakes.dealt(rules)}, {behind:g} {'deck' if behind == 1 else 'decks'} cut"


def pace(game: Simulation) -> stakes.Fact:
    return "Pace", f"{game.rounds_per_hour:.0f} rounds an hour, if the casino lets you play on"


def key_figures(game: Simulation) -> list[KeyFigure]:
    """The win, the risk, the SCORE and N0."""
    hourly = stakes.amount(game, game.win_per_hour, game.win_per_hour_standard_error, signed=True)
    win, *error = re.split(" (?=±)", hourly)
    swings = f"swings of {stakes.amount(game, game.sd_per_hour)}"
    as_bet = "no edge as bet" if game.score is None else f"{game.score:,.1f} as bet"
    score, score_error = "None", []
    if game.game_score is not None:
        best = stakes.score_text(game.game_score, game.game_score_standard_error)
        score, *score_error = re.split(" (?=±)", best)
    n0 = KeyFigure("N0", "Never", "")
    if game.n0:
        hours = stakes.hours_text(game.n0 / game.rounds_dealt_per_hour)
        n0 = KeyFigure("N0", hours, counted(round(game.n0), "round"))
    return [
        KeyFigure("Win per hour", win, "; ".join([*error, swings])),
        _risk(game),
        KeyFigure("Game's SCORE", score, "; ".join([*score_error, as_bet])),
        n0,
    ]


def _risk(game: Simulation) -> KeyFigure:
    if game.ev <= 0:
        return KeyFigure("Risk of ruin", "Certain", "in the long run")
    if game.bankroll and game.risk_of_ruin is not None:
        risk = "Under 0.1%" if game.risk_of_ruin < 0.001 else f"{game.risk_of_ruin:.1%}"
        return KeyFigure("Risk of ruin", risk, f"with {money(game.bankroll)}")
    needed = stakes.amount(game, game.bankroll_for_risk or 0)
    return KeyFigure(
        "Bankroll needed", needed, f"for a {stakes.share_text(game.risk)} risk of ruin"
    )
