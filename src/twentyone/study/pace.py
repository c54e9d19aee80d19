"""How fast a table deals, for figures by the hour."""

from twentyone.text.numbers import Number, positive

ROUNDS_PER_HOUR = 100
_MOST = 10**6
_HANDS_PER_HOUR = 418
"""How many hands a dealer deals and settles in an hour, the dealer's own among them (Kilby)."""


def table_pace(
    others: int = 0, spots: float = 1, given: Number | None = None, hands: int = 1
) -> float:
    """Rounds an hour for a player of so many `spots`, on average, beside `others` players.

    A pace that is `given` is taken as it is. Further spots slow a round by the hands dealt, and so
    do two `hands` on each spot.

    >>> round(table_pace(others=3)), round(table_pace(others=6)), round(table_pace(spots=2))
    (84, 52, 67)
    """
    if given is not None:
        return read_pace(given)
    hands_with_one_spot = others + 2
    one_spot_pace = min(ROUNDS_PER_HOUR, _HANDS_PER_HOUR / hands_with_one_spot)
    return one_spot_pace * hands_with_one_spot / ((others + spots) * hands + 1)


def read_pace(rounds_per_hour: Number) -> float:
    return float(positive("rounds_per_hour", rounds_per_hour, _MOST))
