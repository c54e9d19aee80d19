"""Side bets: the cards that each looks at, its outcomes, and what they pay."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from twentyone.game.cards import ACE, HEARTS, RANKS, RED_SUITS, Card
from twentyone.game.hand import Hand, is_blackjack, is_bust, total
from twentyone.game.payout import Duty
from twentyone.game.rules import Rules
from twentyone.text.errors import InputError, either, named, one_of, quoted, suggestion
from twentyone.text.numbers import number

MAX_PAY = 10**6

Test = Callable[[str], bool]
"""Of some cards' ranks, such as "KQ", or of their suits."""


def _alike(marks: str) -> bool:
    return len(set(marks)) == 1


def _one_colour(suits: str) -> bool:
    return len({suit in RED_SUITS for suit in suits}) == 1


def _are(wanted: str) -> Test:
    return lambda marks: sorted(marks) == sorted(wanted)


def _in_a_row(ranks: str) -> bool:
    """An ace is low or high, and nothing turns the corner."""
    line = RANKS + RANKS[0]
    return any(_are(line[first : first + len(ranks)])(ranks) for first in range(len(line)))


def _values(ranks: str) -> tuple[int, ...]:
    return tuple(Card(rank).value for rank in ranks)


def _make(points: int) -> Test:
    """With an ace as 1 or 11, whatever the table's rule."""
    usual = Rules()
    return lambda ranks: total(Hand(_values(ranks)), usual) == points


def _anything(_marks: str) -> bool:
    return True


class Win(NamedTuple):
    """An outcome that pays, with its usual pay, and all that it takes."""

    name: str
    pays: float
    ranks: Test = _anything
    suits: Test = _anything
    dealer_blackjack: bool = False
    dealer_busts_with: range | None = None
    """Numbers of cards."""


FIRST, SECOND, UPCARD = range(3)
TWO_CARDS = ((FIRST, SECOND),)
THREE_CARDS = ((FIRST, SECOND, UPCARD),)
EACH_WITH_UPCARD = ((FIRST, UPCARD), (SECOND, UPCARD))
NO_CARDS = ((),)


class SideBetKind(NamedTuple):
    """Each group of cards in `looks_at` takes the first of `wins` that applies, and those add."""

    title: str
    about: str
    looks_at: tuple[tuple[int, ...], ...]
    wins: tuple[Win, ...]
    pays_by_decks: Mapping[int, tuple[float, ...]] = {}
    """The pays of `wins`, where casinos post other pays for other numbers of decks."""
    spanish_pays_by_decks: Mapping[int, tuple[float, ...]] = {}

    def usual_pays(self, rules: Rules) -> dict[str, Fraction]:
        """Decks with no pays of their own take those of the next larger shoe, or of the largest."""
        posted = self.pays_by_decks if rules.pip_tens else self.spanish_pays_by_decks
        pays = tuple(win.pays for win in self.wins)
        if posted:
            enough = [n for n in posted if rules.decks != "infinite" and n >= rules.decks]
            pays = posted[min(enough, default=max(posted))]
        return {win.name: Fraction(pay) for win, pay in zip(self.wins, pays, strict=True)}

    def fits(self, rules: Rules) -> bool:
        """A bet on the upcard needs one that is seen."""
        return rules.dealer_shows > 0 or all(UPCARD not in cards for cards in self.looks_at)

    @property
    def needs_suits(self) -> bool:
        return any(win.suits is not _anything for win in self.wins)


_QUEENS_OF_HEARTS = _are("QQ"), _are(HEARTS * 2)
KINDS = {
    "perfect-pairs": SideBetKind(
        "Perfect Pairs",
        "Your first two cards are of one rank.",
        TWO_CARDS,
        (
            Win("perfect", 25, _alike, _alike),
            Win("coloured", 12, _alike, _one_colour),
            Win("mixed", 6, _alike),
        ),
    ),
    "21+3": SideBetKind(
        "21+3",
        "Your first two cards and the upcard make a poker hand.",
        THREE_CARDS,
        (
            Win("suited_trips", 100, _alike, _alike),
            Win("straight_flush", 40, _in_a_row, _alike),
            Win("trips", 30, _alike),
            Win("straight", 10, _in_a_row),
            Win("flush", 5, suits=_alike),
        ),
    ),
    "lucky-ladies": SideBetKind(
        "Lucky Ladies",
        "Your first two cards make 20.",
        TWO_CARDS,
        (
            Win("queen_hearts_pair_dealer_blackjack", 1000, *_QUEENS_OF_HEARTS, True),
            Win("queen_hearts_pair", 125, *_QUEENS_OF_HEARTS),
            Win("matched_20", 19, lambda ranks: _alike(ranks) and _make(20)(ranks), _alike),
            Win("suited_20", 9, _make(20), _alike),
            Win("any_20", 4, _make(20)),
        ),
    ),
    "royal-match": SideBetKind(
        "Royal Match",
        "Your first two cards are of one suit.",
        TWO_CARDS,
        (Win("royal", 25, _are("KQ"), _alike), Win("suited", 2.5, suits=_alike)),
    ),
    "lucky-lucky": SideBetKind(
        "Lucky Lucky",
        "Your first two cards and the upcard make 19, 20 or 21.",
        THREE_CARDS,
        (
            Win("suited_777", 200, _are("777"), _alike),
            Win("suited_678", 100, _are("678"), _alike),
            Win("any_777", 50, _are("777")),
            Win("any_678", 30, _are("678")),
            Win("suited_21", 15, _make(21), _alike),
            Win("any_21", 3, _make(21)),
            Win("any_20", 2, _make(20)),
            Win("any_19", 2, _make(19)),
        ),
    ),
    "match-the-dealer": SideBetKind(
        "Match the Dealer",
        "Either of your first two cards has the upcard's rank. Two matches are both paid.",
        EACH_WITH_UPCARD,
        (Win("suited", 11, _alike, _alike), Win("unsuited", 4, _alike)),
        pays_by_decks={2: (19, 4), 4: (12, 4), 5: (15, 3), 6: (11, 4), 8: (14, 3)},
        spanish_pays_by_decks={6: (9, 4), 8: (12, 3)},
    ),
    "over-13": SideBetKind(
        "Over 13",
        f"Your first two cards add up to more than 13, with an ace as {ACE}.",
        TWO_CARDS,
        (Win("over", 1, lambda ranks: sum(_values(ranks)) > 13),),
    ),
    "under-13": SideBetKind(
        "Under 13",
        f"Your first two cards add up to less than 13, with an ace as {ACE}.",
        TWO_CARDS,
        (Win("under", 1, lambda ranks: sum(_values(ranks)) < 13),),
    ),
    "buster": SideBetKind(
        "Buster",
        "The dealer busts. The more cards that takes, the more it pays.",
        NO_CARDS,
        (
            Win("bust_8_plus", 250, dealer_busts_with=range(8, 99)),
            Win("bust_7", 50, dealer_busts_with=range(7, 8)),
            Win("bust_6", 12, dealer_busts_with=range(6, 7)),
            Win("bust_5", 4, dealer_busts_with=range(5, 6)),
            Win("bust_4", 2, dealer_busts_with=range(4, 5)),
            Win("bust_3", 2, dealer_busts_with=range(3, 4)),
        ),
    ),
}


@dataclass(frozen=True)
class SideBet:
    """One of `KINDS`, and what each of its outcomes pays "to 1", in the kind's order."""

    name: str
    pays: tuple[tuple[str, Fraction], ...]

    @property
    def kind(self) -> SideBetKind:
        return KINDS[self.name]

    def net(self, outcomes: Sequence[str]) -> Fraction:
        """What a stake of 1 wins with these outcomes. With none it is lost."""
        pays = dict(self.pays)
        return sum((pays[name] for name in outcomes), Fraction(0)) if outcomes else Fraction(-1)

    def outcomes(self, dealt: Sequence[Card], dealer: Hand, rules: Rules) -> tuple[str, ...]:
        """`dealt` are the player's first two cards and the upcard; `dealer` is the final hand."""
        firsts = (
            next((win.name for win in wins if _dealer_allows(win, dealer, rules)), None)
            for wins in self._still_possible(dealt)
        )
        return tuple(name for name in firsts if name)

    def duty(self, dealt: Sequence[Card]) -> Duty:
        wins = [win for wins in self._still_possible(dealt) for win in wins]
        if any(win.dealer_busts_with for win in wins):
            return Duty.PLAY_OUT
        return Duty.SECOND_CARD if any(win.dealer_blackjack for win in wins) else Duty.NOTHING

    def require_suits(self, cards: Sequence[Card]) -> None:
        for card in cards:
            if self.kind.needs_suits and not card.suit:
                raise InputError(
                    f"{self.name} depends on suits, and the card {card} has none: "
                    f"write it as {either(card.rank + suit for suit in 'cdhs')}"
                )

    def _still_possible(self, dealt: Sequence[Card]) -> list[list[Win]]:
        """For each group of cards, the wins that the deal allows."""
        possible = []
        for places in self.kind.looks_at:
            cards = [dealt[place] for place in places]
            self.require_suits(cards)
            ranks, suits = "".join(c.rank for c in cards), "".join(c.suit for c in cards)
            possible.append([w for w in self.kind.wins if w.ranks(ranks) and w.suits(suits)])
        return possible


def _dealer_allows(win: Win, dealer: Hand, rules: Rules) -> bool:
    """Whether the dealer's final hand is what this win asks for, if it asks anything."""
    if win.dealer_busts_with:
        return is_bust(dealer, rules) and len(dealer.values) in win.dealer_busts_with
    return not win.dealer_blackjack or is_blackjack(dealer, rules)


PaysLike = str | Mapping[str, object]
"""Text such as "perfect=25 mixed=6", or a map from outcomes to pays."""


def read_side_bet(name: str, rules: Rules, pays: PaysLike | None = None) -> SideBet:
    """The bet of that name. Outcomes that `pays` leaves out keep their usual pay."""
    known = {_bare(key): key for key in KINDS}
    name = known.get(_bare(name)) or one_of("a side bet", name, KINDS)
    if not KINDS[name].fits(rules):
        raise InputError(f"{name} is a bet on the upcard, and this dealer shows no card")
    table = KINDS[name].usual_pays(rules)
    outcomes, given = {_bare(outcome): outcome for outcome in table}, dict[str, Fraction]()
    for typed, pay in _entries(pays):
        if _bare(typed) not in outcomes:
            raise InputError(
                f"{name} has no outcome called {quoted(typed)}: "
                f"use {either(table)}{suggestion(str(typed), table)}"
            )
        outcome = outcomes[_bare(typed)]
        if given.setdefault(outcome, _pay(outcome, pay)) != _pay(outcome, pay):
            raise InputError(f"the pay for {named(outcome)} is given twice")
    return SideBet(name, tuple((table | given).items()))


def _bare(name: object) -> str:
    return re.sub(r"[\s_-]", "", str(name).lower()).replace("color", "colour")


def _entries(pays: PaysLike | None) -> list[tuple[str, object]]:
    if pays is None or isinstance(pays, Mapping):
        return list((pays or {}).items())
    # A pay ends where the next outcome's name begins, so that "1,000" and "5 to 2" stay whole.
    entries = []
    for entry in re.split(r"(?i)(?<=\d)[\s,;]+(?!to\b)(?=[a-z])", str(pays).strip(" ,;\n")):
        if parts := re.fullmatch(r"([^=:]+?)\s*[=:]\s*([^=]+)", entry):
            entries.append((parts[1], parts[2]))
        elif entry:
            raise InputError(f'{quoted(entry)} is not a pay: write them as "perfect=25 mixed=6"')
    return list(entries)


def _pay(outcome: str, pay: object) -> Fraction:
    name = f"the pay for {named(outcome)}"
    won, *staked = re.split(r"(?i)\s*(?::|to)\s*", str(pay), maxsplit=1)
    amount, per = number(name, won), number(name, staked[0] if staked else 1)
    if per <= 0 or not 0 <= amount <= MAX_PAY * per:
        raise InputError(f"{name} must be from 0 to {MAX_PAY:,}, not {quoted(pay)}")
    return amount / per
