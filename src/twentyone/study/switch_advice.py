"""Whether to switch two hands' second cards. The solver loads on the first call."""

from collections.abc import Mapping
from dataclasses import dataclass

from twentyone.game.cards import Card, parse_values
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shoe import held_cards
from twentyone.strategy.switching import traded
from twentyone.study.advice import Advice, as_advice
from twentyone.study.result import FrozenDict
from twentyone.study.typed_hand import TwoHands, spell_cards


@dataclass(frozen=True, kw_only=True)
class SwitchAdvice(Advice):
    """`ev` has `switch` and `keep`, each the sum of both hands' EVs, in bets of one hand.

    `insurance` is for each hand. Against a blackjack that is seen, there is only `keep`.
    """

    hands: Mapping[str, tuple[Advice, ...]]
    """For each answer, the advice for the two hands that it leaves, with all four cards out."""


def advise_switch(
    rules: Rules, dealt: TwoHands, up: tuple[Card, ...], gone: tuple[Card, ...]
) -> SwitchAdvice:
    held_cards((*gone, *dealt[0], *dealt[1], *up), rules)

    from twentyone.exact.dealing import Dealing
    from twentyone.exact.plans import best_of
    from twentyone.exact.switch_evs import switch_evs

    first, second = map(parse_values, dealt)
    suits = tuple(card.suit for card in dealt[0]), tuple(card.suit for card in dealt[1])
    found = switch_evs(Dealing.without(rules, up, gone), first, second, suits)
    cards = {Action.KEEP: dealt, Action.SWITCH: traded(*dealt)}
    if is_blackjack(Hand(parse_values(up)), rules):
        del cards[Action.SWITCH]
    hands = {
        answer: tuple(
            as_advice(rules, own, Played(hand), up, (*gone, *partner), evs)
            for (hand, evs), own, partner in zip(found.hands[answer], both, both[::-1], strict=True)
        )
        for answer, both in cards.items()
    }
    ev, kept = {answer: found.ev[answer] for answer in hands}, hands[Action.KEEP][0]
    return SwitchAdvice(
        rules=rules,
        hand=" / ".join(spell_cards(hand, rules) for hand in dealt),
        up=kept.up,
        seen=spell_cards(gone, rules),
        after_split=False,
        best=best_of(ev),
        ev=FrozenDict(ev.items()),
        margin=abs(ev[Action.SWITCH] - ev[Action.KEEP]) if Action.SWITCH in ev else None,
        insurance=kept.insurance,
        dealer=kept.dealer,
        mean_over_suits=any(one.mean_over_suits for both in hands.values() for one in both),
        hands=FrozenDict(hands.items()),
    )
