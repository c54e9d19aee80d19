"""What each play of one hand is worth. The solver loads on the first call."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from twentyone.game.cards import Card, Cards, parse_cards
from twentyone.game.payout import Played, suit_matters
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shoe import held_cards
from twentyone.game.shown import Shown
from twentyone.strategy.rows import Row
from twentyone.strategy.tabular import Figures
from twentyone.study.result import FrozenDict, Result
from twentyone.study.typed_hand import spell_cards, ways_to_show
from twentyone.text.errors import InputError

if TYPE_CHECKING:
    from twentyone.exact.hand_evs import HandEvs


@dataclass(frozen=True, kw_only=True)
class Advice(Result):
    """What each legal play is worth, in first bets, if the hand is played at its best afterwards.

    Where the dealer peeks, `ev` and `dealer` are given that there is no blackjack. Questions
    that come before a peek are not: `insurance`, and early surrender, where `ev` has `surrender`
    and `decline`, to be compared only with each other. Against a blackjack that is seen, there is
    no play but to `stand` and be settled.
    """

    hand: str
    """The cards, with their suits where those matter; or a total, such as "hard 16"."""
    up: str
    """The cards that the dealer shows: "" if none; or their total, such as "hard 16"."""
    seen: str
    after_split: bool
    best: Action
    """The best play. It is never `decline`, but the play to make after declining."""
    ev: Mapping[str, float]
    """After a double these are for the whole stake, and `surrender` is a rescue."""
    margin: float | None
    """How far the best play is ahead of the next, if there is another."""
    insurance: float | None
    """What taking insurance adds to the EV, if it is offered."""
    dealer: Mapping[str, float]
    """The chance of each total, "blackjack", "trick" and "bust", if the player draws no more."""
    doubles: int = 0
    free: bool = False
    """Whether the house has put up any of the stake."""
    by_total: bool = False
    """Whether the figures are the mean over the hands that `basic` weighs for a total."""
    mean_over_suits: bool = False
    """Whether suits that were not given would change an EV, which is then the mean over them."""
    switched: bool = False

    def to_records(self) -> list[Figures]:
        return [
            {"action": str(action), "ev": ev, "best": action is self.best}
            for action, ev in self.ev.items()
        ]


def advise_played(
    rules: Rules, played: Played, up: Shown, seen: Cards = (), hands: int = 1
) -> Advice:
    """`advise` for a hand as the referee has it, where a `suit` of "" means mixed suits."""
    suit = played.suit if suit_matters(played.hand, rules) else ""
    held = tuple(card._replace(suit=suit) for card in parse_cards(played.hand.values))
    return find_advice(rules, held, played, parse_cards(up.values), parse_cards(seen), hands, None)


def find_advice(
    rules: Rules,
    held: tuple[Card, ...] | Row,
    played: Played,
    up: tuple[Card, ...] | Row,
    gone: tuple[Card, ...],
    hands: int,
    suits: tuple[str, ...] | None,
) -> Advice:
    """For some cards or a total, with the stake of `played`. `suits` are as in `hand_evs`.

    Against a total, it is the mean over the dealer's cards, by their chances.
    """
    out = gone if isinstance(held, Row) else (*gone, *held)
    ways = ways_to_show(up)
    if ways[1:]:
        ways = [cards for cards in ways if _holds((*out, *cards), rules)] or ways
    held_cards((*out, *ways[0]), rules)

    from twentyone.exact.dealing import Dealing
    from twentyone.exact.hand_evs import hand_evs, mean_of, row_evs

    def against(cards: tuple[Card, ...]) -> "HandEvs":
        dealing = Dealing.without(rules, cards, gone)
        if isinstance(held, Row):
            row = held._replace(free=played.free > 0)
            return row_evs(dealing, row, played.doubles, hands, played.hand.switched)
        return hand_evs(dealing, played, hands, suits)

    return as_advice(rules, held, played, up, gone, mean_of([against(cards) for cards in ways]))


def _holds(cards: tuple[Card, ...], rules: Rules) -> bool:
    try:
        held_cards(cards, rules)
    except InputError:
        return False
    return True


def as_advice(
    rules: Rules,
    held: tuple[Card, ...] | Row,
    played: Played,
    up: tuple[Card, ...] | Row,
    gone: tuple[Card, ...],
    found: "HandEvs",
) -> Advice:
    best, margin = found.best()
    return Advice(
        rules=rules,
        hand=str(held) if isinstance(held, Row) else spell_cards(held, rules),
        up=str(up) if isinstance(up, Row) else spell_cards(up, rules),
        seen=spell_cards(gone, rules),
        after_split=played.hand.from_split,
        best=best,
        ev=FrozenDict(found.ev.items()),
        margin=margin,
        insurance=found.insurance,
        dealer=FrozenDict(found.dealer),
        doubles=played.doubles,
        free=played.free > 0,
        by_total=isinstance(held, Row),
        mean_over_suits=found.mean_over_suits,
        switched=played.hand.switched,
    )
