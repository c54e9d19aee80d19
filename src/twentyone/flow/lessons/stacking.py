"""Stacking a shoe so that a hand, played rightly under the rules in force, makes a given point."""

from collections import Counter
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from twentyone.coach.decision import Evaluation, Position, TargetStrategy
from twentyone.coach.judge import evaluate
from twentyone.flow.lessons.steps import BET, StackedHand
from twentyone.game import events
from twentyone.game.cards import RANKS, SUITS, Card, parse_cards
from twentyone.game.payout import Outcome
from twentyone.game.plays import Action, has_hole_card
from twentyone.game.round import Round
from twentyone.game.rules import Rules
from twentyone.game.shoe import Shoe
from twentyone.study.chart import SimpleStrategy

DECLINE = Action.DECLINE
_SPARE_CARDS = "9 J 8 Q 9 K 8 J 7 Q 7 K"
"""For whoever needs more cards than a script gives. Every kind of deck holds them."""


class Script(NamedTuple):
    """Each of `deals` reads "the first two cards / the player's draws / the dealer's cards".

    Four first cards are two hands to switch between. Two are one hand, in any game.

    The first deal is taken whose right plays begin with `plays`, after any question has been
    declined, and which `ends` so, if that is given.
    """

    topic: str
    deals: tuple[str, ...]
    plays: tuple[Action, ...] = ()
    ends: Outcome | None = None
    guided: bool = False
    simple: SimpleStrategy | None = None
    """The strategy to play it by, in place of basic strategy."""
    rules: Rules | None = None
    """Another table's, to play it under."""


def stack(script: Script, rules: Rules, taught: frozenset[Action]) -> StackedHand | None:
    """A hand that offers only the plays `taught`, or `None` if no deal makes the script's point.

    This loads NumPy.
    """
    for deal in script.deals:
        cards, game, line = _played_out(
            deal, script.rules or rules, TargetStrategy("simple" if script.simple else "basic")
        )
        narrowed = tuple(_limited_to(taught, one) for one in line)
        hand = StackedHand(script.topic, game.rules, cards, narrowed, script.guided, script.simple)
        if all(one.best in taught for one in line) and _makes_its_point(script, game, hand.asked):
            return hand
    return None


def _limited_to(taught: frozenset[Action], evaluation: Evaluation) -> Evaluation:
    position = replace(evaluation.position, legal=evaluation.position.legal & taught)
    ev = {action: ev for action, ev in evaluation.ev.items() if action in taught}
    return replace(evaluation, position=position, ev=ev)


def _makes_its_point(script: Script, game: Round, line: tuple[Evaluation, ...]) -> bool:
    # A learner is never held to a play that another beats with these very cards.
    if any(one.better for one in line) or not (line or script.ends):
        return False
    plays = tuple(one.best for one in line if one.best in script.plays or one.best is not DECLINE)
    ends = {hand.outcome for seat in range(len(game.seats)) for hand in game.view_of(seat).hands}
    return plays[: len(script.plays)] == script.plays and script.ends in (None, *ends)


def with_suits(text: str) -> tuple[Card, ...]:
    """The cards, each with a suit, and no two the same while a deck has others of that rank."""
    dealt = Counter[str]()
    cards = []
    for card in parse_cards(text):
        suit = SUITS[(RANKS.index(card.rank) + dealt[card.rank]) % len(SUITS)]
        cards.append(Card(card.rank, card.suit or suit))
        dealt[card.rank] += 1
    return tuple(cards)


def _played_out(
    deal: str, rules: Rules, target: TargetStrategy
) -> tuple[tuple[Card, ...], Round, tuple[Evaluation, ...]]:
    """The dealer draws after the player, so it tries one more card for the player until enough."""
    held, draws, dealers = (part.split() for part in deal.split("/"))
    spare = _SPARE_CARDS.split()
    shown = 2 if has_hole_card(rules) else 1
    rules = replace(rules, switch=len(held) > 2)
    for drawn in count():
        order = [*held[::2], dealers[0], *held[1::2], *dealers[1:shown]]
        order += [*(draws + spare)[:drawn], *dealers[shown:], *reversed(spare), *spare]
        cards = with_suits(" ".join(order))
        game, line = Round(rules, Shoe.stacked(cards), BET), []
        while not game.over:
            line.append(evaluate(replace(Position.of(game.view), unseen=None), target))
            game.act(line[-1].best)
        if sum(isinstance(event, events.PlayerDrew) for event in game.events) <= len(held) + drawn:
            break
    return cards, game, tuple(line)
