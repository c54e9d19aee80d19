"""`advise`: what to do with one hand."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from twentyone.api.result import FrozenDict, Result
from twentyone.game.cards import Cards, parse_values, shoe_without, spell, symbol
from twentyone.game.hand import Hand, is_bust, total
from twentyone.game.plays import Action, can_hit, can_split
from twentyone.game.rules import Rules
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.strategy.tabular import Record
from twentyone.text.errors import InputError, quoted
from twentyone.text.numbers import whole

_A_TOTAL = r"(?i)(hard|soft) ?\d+|1[1-9]|2[01]"


@dataclass(frozen=True, kw_only=True)
class Advice(Result):
    """What each legal play is worth, in bets, if the hand is played at its best afterwards.

    Where the dealer peeks, `ev` and `dealer` are given that she has no blackjack. The questions
    that come before a peek are not: `insurance`, and early surrender, where `ev` has `surrender`
    and `decline`, to be compared only with each other.
    """

    hand: str
    up: str
    seen: str
    after_split: bool
    best: Action
    """The best play. It is never `decline`, but the play to make after declining."""
    ev: Mapping[str, float]
    margin: float | None
    """How far the best play is ahead of the next, if there is another."""
    insurance: float | None
    """What taking insurance adds to the EV, if it is offered."""
    dealer: Mapping[str, float]
    """The chance of each total, "blackjack" and "bust", if the player draws no more."""

    def to_records(self) -> list[Record]:
        return [
            {"action": str(action), "ev": ev, "best": action is self.best}
            for action, ev in self.ev.items()
        ]


def advise(
    rules: RulesLike,
    hand: Cards,
    up: Cards,
    seen: Cards | None = (),
    after_split: bool = False,
    *,
    hands: int | None = None,
) -> Advice:
    """The exact EV of each legal play for `hand` against the upcard `up`.

    `seen` are the other cards out of the shoe, including those of any other split hands. A split
    hand begins with the card that was split, and is one of `hands` (2 unless given) that the
    player now has. Raises `InputError` for a hand that is bust or cannot occur, and
    `EmptyShoeError` if the cards could run out before the round ends.

    >>> advise("6D S17", "T 6", "T").best
    'hit'
    """
    rules = read_rules(rules)
    gone, ups = parse_values(() if seen is None else seen), parse_values(up)
    if len(ups) != 1:
        raise InputError(f"the upcard must be one card, not {quoted(up)}")
    count = _count_hands(rules, after_split, hands)
    if isinstance(hand, str) and re.fullmatch(_A_TOTAL, hand.strip()):
        raise InputError(f"give the hand's cards, such as 'T 6' or 'A 7', not {quoted(hand)}")
    held = Hand(parse_values(hand), from_split=count > 1)
    _check(held, count, rules)
    shoe = None
    if gone or rules.decks != "infinite":
        decks = rules.finite_decks("a list of seen cards")
        shoe_without(decks, (*gone, *held.values, *ups))
        shoe = shoe_without(decks, gone)

    from twentyone.exact.column import best_of
    from twentyone.exact.position import position

    ev, insurance, dealer = position(rules, shoe, held, ups[0], count)
    plays, leads = dict(ev), []
    if Action.DECLINE in ev:
        question = {answer: plays.pop(answer) for answer in (Action.DECLINE, Action.SURRENDER)}
        leads.append(abs(ev[Action.DECLINE] - ev[Action.SURRENDER]))
        if best_of(question) is Action.SURRENDER:
            plays = {Action.SURRENDER: ev[Action.SURRENDER]}
    best = best_of(plays)
    leads += [abs(ev[best] - value) for play, value in plays.items() if play is not best]
    return Advice(
        rules=rules,
        hand=str(held),
        up=symbol(ups[0]),
        seen=spell(gone),
        after_split=held.from_split,
        best=best,
        ev=FrozenDict(ev.items()),
        margin=min(leads, default=None),
        insurance=insurance,
        dealer=FrozenDict(dealer),
    )


def _count_hands(rules: Rules, after_split: bool, hands: int | None) -> int:
    if after_split and rules.max_hands == 1:
        raise InputError("these rules allow no splitting, so no hand comes after a split")
    fewest = 2 if after_split else 1
    return fewest if hands is None else whole("hands", hands, fewest, rules.max_hands)


def _check(hand: Hand, hands: int, rules: Rules) -> None:
    """Refuses a hand with nothing to decide. The order of its later cards does not matter."""
    size = len(hand.values)
    if size < 2:
        raise InputError(f"a hand needs at least two cards, such as 'T 6', not {quoted(str(hand))}")
    if is_bust(hand, rules):
        raise InputError(f"{quoted(str(hand))} is bust at {total(hand, rules)}: there is no play")
    for name, limit in (("charlie", rules.charlie), ("max_cards", rules.max_cards)):
        if limit is not None and size > limit:
            raise InputError(f"a hand cannot have {size} cards: it stands at {name}={limit}")
    if hand.from_split:
        pair = Hand(hand.values[:1] * 2)
        if not can_split(pair, rules):
            raise InputError(f"these rules do not allow {pair} to be split")
        if hands > 2 and not can_split(pair._replace(from_split=True), rules):
            raise InputError(f"these rules do not allow {pair} to be split into {hands} hands")
        if size > 2 and not can_hit(pair._replace(from_split=True), rules):
            raise InputError("a split ace gets only one card, unless the rules let it hit (HSA)")
