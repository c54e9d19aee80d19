"""Finished rounds: a page of them, and any one of them whole. An unfinished one is never given."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from sqlite3 import Connection

from twentyone.coach.decision import Decision
from twentyone.game.cards import Card, parse_cards
from twentyone.game.plays import Action, has_hole_card
from twentyone.game.rules import Rules
from twentyone.game.seats import Seat
from twentyone.record import rows, stats, stored
from twentyone.record.entries import Price
from twentyone.record.saved_round import SavedRound
from twentyone.text.errors import TwentyoneError

PAGE = 8
LARGEST_ID = 2**53
"""JavaScript holds no larger whole number."""

DealtCards = tuple[Card, ...]


@dataclass(frozen=True)
class RoundLine:
    """A round as a list shows it. `hands` are the player's own, over all spots."""

    id: int
    time: str
    hands: tuple[DealtCards, ...]
    dealer: DealtCards
    dealer_shows: int
    bet: float
    net: float
    side_net: float | None
    mistakes: int
    mistake_cost: float


@dataclass(frozen=True)
class PastRound:
    """`prices` are those of `decisions` that have one, by turn."""

    saved: SavedRound
    time: str
    decisions: tuple[Decision, ...]
    prices: dict[int, Price]


def round_lines(
    db: Connection, only: Rules | None = None, before: int = LARGEST_ID, wrong: bool = False
) -> list[RoundLine]:
    """The latest page of rounds with ids below `before`: with `wrong`, of those with a mistake."""
    stats.narrow(db, only)
    mistakes = "FROM main.decisions WHERE round = id AND action != best"
    found = db.execute(
        "SELECT id, at, hands, dealer, (SELECT fields FROM rules WHERE rules.id = rounds.rules),"
        f" bet, net, (SELECT count(*) {mistakes}),"
        f" (SELECT total(cost) {mistakes}) FROM rounds WHERE id < ? AND net IS NOT NULL"
        f" {f'AND EXISTS (SELECT 1 {mistakes})' if wrong else ''} ORDER BY id DESC LIMIT {PAGE}",
        (before,),
    ).fetchall()
    return [
        RoundLine(
            key,
            stats.local_time(at),
            _hands(hands),
            parse_cards(dealer),
            stored.load_rules(fields).dealer_shows,
            bet,
            net,
            _side_net(db, key),
            *mistaken,
        )
        for key, at, hands, dealer, fields, bet, net, *mistaken in found
    ]


def past_round(db: Connection, round_id: int) -> PastRound | None:
    query = "SELECT at, net FROM rounds WHERE id = ? AND net IS NOT NULL"
    if (finished := db.execute(query, (round_id,)).fetchone()) is None:
        return None
    prices = db.execute(
        "SELECT turn, best, cost FROM decisions WHERE round = ? AND best IS NOT NULL", (round_id,)
    ).fetchall()
    saved = rows.read_round(db, round_id) or _from_its_hands(db, round_id)
    return PastRound(
        _as_it_was_paid(saved, finished[1], _side_net(db, round_id) or 0),
        stats.local_time(finished[0]),
        tuple(rows.decisions(db, "round = ? ORDER BY turn", round_id)),
        {turn: Price(round_id, turn, Action(best), cost) for turn, best, cost in prices},
    )


def _as_it_was_paid(saved: SavedRound, net: float, side_net: float) -> SavedRound:
    """Early versions paid fractions of a cent."""
    with suppress(TwentyoneError):
        game, _ = saved.replay()
        if game.over and math.isclose(game.net, net + side_net, rel_tol=1e-12, abs_tol=1e-9):
            return saved
    return replace(saved, in_cents=False)


def _side_net(db: Connection, round_id: int) -> float | None:
    query = "SELECT sum(net) FROM main.side_bets WHERE round = ?"
    (net,) = db.execute(query, (round_id,)).fetchone()
    return None if net is None else float(net)


def _hands(text: str) -> tuple[DealtCards, ...]:
    parted = text.replace(rows.BETWEEN_SPOTS, rows.BETWEEN_HANDS).split(rows.BETWEEN_HANDS)
    return tuple(map(parse_cards, parted))


def _from_its_hands(db: Connection, round_id: int) -> SavedRound:
    """Format 1 kept a round's hands and not the order of its cards, so the referee finds that."""
    fields, bet, staked, *texts, actions = db.execute(
        "SELECT fields, bet, staked, hands, dealer, actions FROM rounds"
        " JOIN rules ON rules.id = rounds.rules WHERE rounds.id = ?",
        (round_id,),
    ).fetchone()
    rules, hands, dealer = stored.load_rules(fields), _hands(texts[0]), parse_cards(texts[1])
    seats, taken = (Seat(Fraction(str(bet))),), stored.load_actions(actions)
    # Nor did it keep the bankroll at the deal, which decides what the player could be asked.
    for spare in (1, Fraction(1, 2), 0):
        bankroll = Fraction(str(staked)) + spare * Fraction(str(bet))
        for drawn in _possible_orders(hands, dealer, has_hole_card(rules)):
            saved = SavedRound(rules, seats, bankroll, (), drawn, taken, round_id, in_cents=False)
            with suppress(TwentyoneError):
                game, shoe = saved.replay()
                dealt = tuple(hand.cards for hand in game.view.hands)
                if game.over and (shoe.drawn, dealt, game.view.dealer) == (drawn, hands, dealer):
                    return saved
    raise ValueError(f"the cards of round {round_id} do not fit its actions")


def _possible_orders(
    hands: tuple[DealtCards, ...], dealer: DealtCards, hole: bool
) -> Iterator[DealtCards]:
    """Each split hand's first card was drawn to an earlier hand, ahead of that hand's own."""
    split_off = [hand[0] for hand in hands[1:]]
    for cards in permutations(split_off):
        for sources in combinations_with_replacement(range(len(cards)), len(cards)):
            second, *later = (
                card
                for place, hand in enumerate(hands)
                for card in (
                    *(card for card, source in zip(cards, sources, strict=True) if source == place),
                    *hand[1:],
                )
            )
            at_the_deal = 2 if hole else 1
            yield (
                hands[0][0],
                dealer[0],
                second,
                *dealer[1:at_the_deal],
                *later,
                *dealer[at_the_deal:],
            )
