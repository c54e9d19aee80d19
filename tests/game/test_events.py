from dataclasses import fields
from typing import get_args

from twentyone import Card, Round, Shoe
from twentyone.game import events as e


def test_the_fields_of_every_event_are_pinned_in_their_order():
    """Programs read these from `Round.events`. A field may be added at the end, and no more."""
    assert {kind.__name__: [f.name for f in fields(kind)] for kind in get_args(e.Event)} == {
        "Shuffled": ["discards_only"],
        "PlayerDrew": ["hand", "card", "seat"],
        "DealerDrew": ["card"],
        "Acted": ["hand", "action", "seat"],
        "Peeked": ["blackjack"],
        "HoleShown": ["card"],
        "InsuranceSettled": ["net", "seat"],
        "HandSettled": ["hand", "outcome", "net", "seat"],
        "SideBetSettled": ["seat", "name", "outcomes", "stake", "net"],
    }


def test_a_round_tells_its_story_in_order():
    game = Round(None, Shoe.stacked("Ks Ah 9d 5c 2s"), bet=10)
    game.act("insure")
    game.act("stand")
    assert game.events == (
        e.PlayerDrew(0, Card("K", "♠")),
        e.DealerDrew(Card("A", "♥")),
        e.PlayerDrew(0, Card("9", "♦")),
        e.DealerDrew(None),
        e.Acted(0, "insure"),
        e.Peeked(blackjack=False),
        e.Acted(0, "stand"),
        e.HoleShown(Card("5", "♣")),
        e.DealerDrew(Card("2", "♠")),
        e.InsuranceSettled(-5),
        e.HandSettled(0, "win", 10),
    )
