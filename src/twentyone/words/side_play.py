"""What is said of a side bet in a simulation or on a trip."""

from fractions import Fraction

from twentyone.game.rules import Rules
from twentyone.game.side_bets import KINDS
from twentyone.study.side_options import SideBetTerms
from twentyone.words.figures import signed_count

IN_A_SIMULATION = (
    "The side bet is in the EV, the SD, the wins, the risks and the SCORE as bet. It is not in the "
    "game's SCORE, the edges by count, or the rounds won and lost."
)
ON_A_TRIP = (
    "The side bet is in the results, but not in what is staked. It is made only if the money is "
    "there after the main bet, and a betting system or cover goes by the main bet alone."
)


def side_terms(terms: SideBetTerms, rules: Rules, stake: str) -> str:
    """Such as "Buster for $5, from a true count of +4 by 2=-3 T=1", or "" with no side bet."""
    if terms.side_bet is None:
        return ""
    kind = KINDS[terms.side_bet]
    usual, pays = kind.usual_pays(rules), dict(terms.side_pays or ())
    own = " ".join(f"{name}={pay:.10g}" for name, pay in pays.items() if pay != usual[name])
    bet = f"{kind.title}{f' ({own})' if own else ''} for {stake} a hand"
    if terms.side_count is None:
        return f"{bet}, in every round played"
    if terms.side_trigger is None:
        return f"{bet}, never made: no count by {terms.side_count} gives an edge"
    start = terms.side_count_start
    count = (
        f"a {'true' if start is None else 'running'} count of {signed_count(terms.side_trigger)}"
    )
    starts = "" if start is None else f", starting at {signed_count(Fraction(start))}"
    return f"{bet}, from {count} by {terms.side_count}{starts}"
