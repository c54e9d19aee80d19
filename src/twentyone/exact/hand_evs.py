"""One hand at the table, or one row: what each play is worth, and how the dealer will finish."""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum, prod
from typing import NamedTuple

from twentyone.exact.basic import SLIP
from twentyone.exact.column import Column, as_asked, best_column
from twentyone.exact.dealing import Dealing
from twentyone.exact.hands_met import HandMet, by_row, hands_met
from twentyone.exact.plans import TIE, best_of
from twentyone.exact.suits import Suiting, suiting
from twentyone.exact.supply import Supply
from twentyone.exact.tables import in_order
from twentyone.game.hand import TWENTY_ONE, Hand, is_blackjack
from twentyone.game.payout import Played, suit_matters
from twentyone.game.plays import Action, dealer_peeks, legal_plays, offers_insurance
from twentyone.game.rules import Rules
from twentyone.strategy.rows import Row, counts_cards
from twentyone.text.errors import InputError


class HandEvs(NamedTuple):
    """The figures of `Advice`, which describes them."""

    ev: dict[Action, float]
    insurance: float | None
    dealer: dict[str, float]
    mean_over_suits: bool = False
    chance: float = 1.0
    """In proportion to that of the hand, or of the row's hands, with what the dealer shows."""

    def best(self) -> tuple[Action, float | None]:
        """The best play, and its lead over the next in the closest question that is asked."""
        ev, plays, leads = self.ev, dict(self.ev), []
        if Action.DECLINE in ev:
            question = {answer: plays.pop(answer) for answer in (Action.DECLINE, Action.SURRENDER)}
            leads.append(abs(ev[Action.DECLINE] - ev[Action.SURRENDER]))
            if best_of(question) is Action.SURRENDER:
                plays = {Action.SURRENDER: ev[Action.SURRENDER]}
        best = best_of(plays)
        leads += [abs(ev[best] - value) for play, value in plays.items() if play is not best]
        return best, min(leads, default=None)


def hand_evs(
    dealing: Dealing, played: Played, hands: int = 1, suits: tuple[str, ...] | None = None
) -> HandEvs:
    """For a hand that is one of `hands`. `suits` are its cards' own, or "" where not known.

    Without them, all that is known is `played.suit`.
    """
    hand, rules = played.hand, dealing.rules
    legal = in_order(legal_plays(hand, dealing.up, rules, hands, played.doubles))
    splits = Action.SPLIT in legal
    first = Hand(hand.values[:1]) if splits else hand
    column = best_column(dealing, played._replace(hand=first))
    draws = (dealing.draw_chance(value, hand.values[:at]) for at, value in enumerate(hand.values))
    dealt = dealing.up_chance * prod(draws)
    if played.doubles or not suit_matters(first, rules):
        return _mean(column, [HandMet(played, legal, 1.0)], hands)._replace(chance=dealt)
    ways, chance = (
        dealing.suiting(played) if suits is None else suiting(dealing.suits, hand.values, suits)
    )
    if not chance:
        raise InputError(f"the shoe does not hold {hand} in those suits")
    found = _mean(column, [HandMet(played, legal, 1.0)], hands, ways)
    each = [column.evs(played, legal, hands, ((way, 1.0),)) for way, _ in ways]
    varies = any(abs(ev[play] - each[0][play]) > TIE for ev in each for play in legal)
    return found._replace(mean_over_suits=varies, chance=dealt)


def row_evs(dealing: Dealing, row: Row, doubles: int, hands: int, switched: bool) -> HandEvs:
    """The mean over the hands that `basic` weighs for a total's row, as dealt from this shoe."""
    column, rules = best_column(dealing), dealing.rules
    met = hands_met(column, SLIP)

    def weighed(some: Iterable[HandMet]) -> list[HandMet] | None:
        rows = by_row((one for one in some if one.played.doubles == doubles), rules)
        # Where the rules count cards, a total that two cannot make is taken to have three.
        return rows.get(row) or rows.get(row._replace(cards=3))

    row = row._replace(doubles=min(doubles, 2))
    if row == Row("soft", TWENTY_ONE) and rules.hit_soft_21 and counts_cards(rules):
        row = row._replace(cards=3)  # Two cards would leave nothing to decide.
    group = weighed(one for on_ladder in met for one in on_ladder.short)
    group = group or weighed(one for on_ladder in met for one in on_ladder.each())
    if not group:
        against = f" against {dealing.up}" if dealing.up.values else ""
        raise InputError(f"no hand is a {row}{against} with these rules and cards")
    if hands > 1:
        group = [_after_split(dealing, one) for one in group]
    if switched:
        group = [_after_switch(one) for one in group]
    return _mean(column, group, hands)


def mean_of(each: list[HandEvs]) -> HandEvs:
    """Over the ways to show one total, of those that leave the same plays as the first."""
    first, *others = each = [one for one in each if one.ev.keys() == each[0].ev.keys()]
    if not others:
        return first
    weight = fsum(one.chance for one in each)
    ev = {play: fsum(one.chance * one.ev[play] for one in each) / weight for play in first.ev}
    odds: dict[str, float] = defaultdict(float)
    for one in each:
        for name, finish in one.dealer.items():
            odds[name] += one.chance * finish / weight
    return first._replace(ev=ev, dealer=_in_order(odds), chance=weight)


def _after_split(dealing: Dealing, met: HandMet) -> HandMet:
    played, rules = met.played, dealing.rules
    hand = played.hand._replace(from_split=True)
    legal = legal_plays(hand, dealing.up, rules, rules.max_hands, played.doubles)
    return HandMet(played._replace(hand=hand), in_order(legal), met.chance)


def _after_switch(met: HandMet) -> HandMet:
    return met._replace(played=met.played._replace(hand=met.played.hand._replace(switched=True)))


def _against_blackjack(legal: tuple[Action, ...], rules: Rules) -> tuple[Action, ...]:
    """One that is seen ends the round, and only early surrender comes before that."""
    gives_up = Action.SURRENDER in legal and rules.surrenders_early
    return (Action.STAND, Action.SURRENDER) if gives_up else (Action.STAND,)


def _mean(column: Column, group: list[HandMet], hands: int, ways: Suiting | None = None) -> HandEvs:
    """For hands that have the same plays."""
    dealing, supply = column.dealing, Supply(column)
    rules, up, first = dealing.rules, dealing.up, group[0].played
    is_dealt = len(first.hand.values) == 2 and not first.hand.from_split
    is_over = is_blackjack(Hand(up.values), rules)
    if is_over and not is_dealt:
        raise InputError(f"the dealer's {up} is a blackjack, so no hand draws a card or splits")
    weight = fsum(one.chance for one in group)
    ev: dict[Action, float] = defaultdict(float)
    odds: dict[str, float] = defaultdict(float)
    blackjack, insurance = 0.0, 0.0 if is_dealt and offers_insurance(up, rules) else None
    for played, plays, chance in group:
        values, share = played.hand.values, chance / weight
        supply.require_for_dealer(played.hand)
        legal = _against_blackjack(plays, rules) if is_over else plays
        for play, value in column.evs(played, legal, hands, ways).items():
            supply.require(played, play, hands)
            ev[play] += share * value
        for name, finish in dealing.dealer_odds(values).items():
            odds[name] += share * finish
        blackjack += share * dealing.blackjack_chance(values)
        if insurance is not None:
            insurance += share * dealing.insurance_ev(values)

    if dealer_peeks(up, rules) and not is_over:
        if blackjack > 1 - TIE:
            raise InputError(
                "with only these cards left the dealer has blackjack: there is no play"
            )
        del odds["blackjack"]
        odds = {name: chance / (1 - blackjack) for name, chance in odds.items()}
    asked = as_asked(ev, blackjack, first, up, rules)
    return HandEvs(asked, insurance, _in_order(odds), chance=weight)


def _in_order(odds: dict[str, float]) -> dict[str, float]:
    order = sorted(odds, key=lambda name: (not name.isdigit(), name == "bust", name.zfill(2)))
    return {name: odds[name] for name in order if odds[name] > TIE}
