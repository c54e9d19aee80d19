"""The table as it looks after each event, so that a round can be shown one card at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from twentyone.coach.counting import ShoeCount
from twentyone.game import events
from twentyone.game.cards import Card
from twentyone.game.plays import Action, has_hole_card
from twentyone.game.rules import Rules
from twentyone.game.seats import Seat, Spot
from twentyone.game.shown import Shown
from twentyone.game.view import HandView, View
from twentyone.strategy.count import Count
from twentyone.text.numbers import whole_cents


@dataclass(frozen=True)
class Tray:
    """How many cards are in the discard tray and in the shoe. `cut` cards out bring a shuffle."""

    discards: int
    in_shoe: int
    size: int
    cut: int
    deck_size: int

    @classmethod
    def of(cls, rules: Rules, discards: int, on_table: int = 0) -> "Tray | None":
        """`None` for an infinite deck."""
        if rules.decks == "infinite":
            return None
        size = rules.decks * rules.deck_size
        return cls(discards, size - discards - on_table, size, rules.cut, rules.deck_size)


@dataclass(frozen=True)
class CountNow:
    """`true` is `None` for a count that is used by its running total."""

    running: Fraction
    true: int | None

    @classmethod
    def of(cls, counted: ShoeCount) -> "CountNow":
        return cls(counted.running, counted.true if counted.count.by_true else None)


@dataclass(frozen=True)
class SideBetScene:
    """`net` is `None` until it is settled, and `outcomes` are those that were paid."""

    name: str
    stake: Fraction
    outcomes: tuple[str, ...] = ()
    net: Fraction | None = None


@dataclass(frozen=True)
class SeatScene:
    own: bool
    bet: Fraction
    hands: tuple[HandView, ...]
    insurance: Fraction = Fraction(0)
    insurance_net: Fraction | None = None
    side_bets: tuple[SideBetScene, ...] = ()

    @property
    def net(self) -> Fraction:
        """What has been settled so far."""
        settled = (*(hand.net for hand in self.hands), *(side.net for side in self.side_bets))
        return sum(filter(None, (self.insurance_net, *settled)), Fraction(0))


@dataclass(frozen=True)
class Scene:
    """What the player sees just after `event`. `None` among the dealer's cards is face down.

    `turn` and `active` are the seat and the hand in play, and `switching` says that the next seat's
    hand is in question too. `count` is there only if it is shown. Before the first deal there are
    no seats.
    """

    rules: Rules
    bankroll: Fraction
    tray: Tray | None = None
    count: CountNow | None = None
    event: events.Event | None = None
    dealer: tuple[Card | None, ...] = ()
    seats: tuple[SeatScene, ...] = ()
    turn: int = 0
    active: int = 0
    over: bool = False
    switching: bool = False

    def as_in(self, view: View) -> "Scene":
        """No event says whose turn it is, so the referee is asked."""
        switching = Action.SWITCH in view.legal_actions
        return replace(
            self, turn=view.seat, active=view.active, over=view.over, switching=switching
        )

    def is_in_play(self, seat: int, place: int) -> bool:
        asked = self.spot_of(self.turn) if self.switching else [self.turn]
        return not self.over and seat in asked and place == self.active

    def spot_of(self, seat: int) -> range:
        """The seats that go with this one: in Switch, a spot is a pair of them."""
        first = seat - seat % self.rules.first_hands
        return range(first, first + self.rules.first_hands)

    def spots(self, *, own: bool | None = None) -> list[range]:
        """All of them, or only the player's own, or only the others."""
        firsts = range(0, len(self.seats), self.rules.first_hands)
        return [self.spot_of(seat) for seat in firsts if own in (None, self.seats[seat].own)]

    def hands_on(self, seats: Iterable[int]) -> list[tuple[int, int]]:
        """The seat and the place of each, in the order of play."""
        return [(seat, place) for seat in seats for place in range(len(self.seats[seat].hands))]

    @property
    def shown(self) -> Shown:
        """What the dealer shows while hands are played."""
        cards = self.dealer[: self.rules.dealer_shows]
        return Shown(tuple(card.value for card in cards if card))

    @property
    def just_switched(self) -> bool:
        return isinstance(self.event, events.Acted) and self.event.action is Action.SWITCH

    @property
    def dealers_turn(self) -> bool:
        """Whether the event is one of the dealer's own play, which comes after the players'."""
        dealt = 1 + has_hole_card(self.rules)
        return isinstance(self.event, events.HoleShown) or len(self.dealer) > dealt

    @property
    def own_seats(self) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.own]

    @property
    def own_bets(self) -> tuple[Fraction, ...]:
        """One for each spot, as in `Stake.bets`."""
        return tuple(self.seats[spot[0]].bet for spot in self.spots(own=True))

    @property
    def net(self) -> Fraction:
        """What the player has won so far, on all spots."""
        return sum((seat.net for seat in self.seats if seat.own), Fraction(0))


class SceneBuilder:
    """Follows a round by its events alone, so that no scene can show a hidden card."""

    def __init__(self, rules: Rules, seats: Iterable[Seat], discards: Sequence[Card]) -> None:
        self._rules = rules
        self._discards = tuple(discards)
        self._spots = [Spot(seat) for seat in seats]
        self._seats = [self._seated(spot) for spot in self._spots]
        self._dealer: list[Card | None] = []
        self._turn = 0
        self.followed: list[events.Event] = []

    def counted(self, count: Count) -> ShoeCount:
        return ShoeCount.after(self._discards, count, self._rules).seeing(self._face_up())

    def scene(self, bankroll: Fraction, shown: Count | None) -> Scene:
        on_table = len(self._face_up()) + self._dealer.count(None)
        tray = Tray.of(self._rules, len(self._discards), on_table)
        return Scene(
            self._rules,
            bankroll,
            tray,
            CountNow.of(self.counted(shown)) if shown and tray else None,
            self.followed[-1] if self.followed else None,
            tuple(self._dealer),
            tuple(self._seats),
            self._turn,
            self._spots[self._turn].active,
        )

    def follow(self, event: events.Event) -> None:
        self.followed.append(event)
        match event:
            case events.Shuffled():
                self._discards = ()
            case events.DealerDrew(drawn):
                self._dealer.append(drawn)
            case events.HoleShown(card):
                self._dealer[self._dealer.index(None)] = card
            case events.PlayerDrew(place, card, seat):
                self._turn, self._spots[seat].active = seat, place
                self._spots[seat].in_play.take(card)
                self._redraw(seat)
            case events.Acted(_, Action.SWITCH, seat):
                self._turn = seat
                self._spots[seat].switch_with(self._spots[seat + 1])
                self._redraw(seat)
                self._redraw(seat + 1)
            case events.Acted(place, action, seat):
                self._turn, self._spots[seat].active = seat, place
                self._act(self._spots[seat], action)
                self._redraw(seat)
            case events.HandSettled(place, outcome, net, seat):
                held = self._spots[seat].hands[place]
                held.outcome, held.net = outcome, net
                self._redraw(seat)
            case events.InsuranceSettled(net, seat):
                self._seats[seat] = replace(self._seats[seat], insurance_net=net)
            case events.SideBetSettled(seat, name, outcomes, stake, net):
                paid, placed = SideBetScene(name, stake, outcomes, net), self._seats[seat].side_bets
                side_bets = tuple(paid if side.name == name else side for side in placed)
                self._seats[seat] = replace(self._seats[seat], side_bets=side_bets)

    def _face_up(self) -> list[Card]:
        hands = (card for spot in self._spots for held in spot.hands for card in held.cards)
        return [*hands, *filter(None, self._dealer)]

    def _act(self, spot: Spot, action: Action) -> None:
        played = spot.in_play.played
        if action is Action.SPLIT:
            spot.split(self._rules)
        elif action is Action.DOUBLE:
            spot.in_play.played = played.doubled(self._rules)
        elif action is Action.INSURE:
            spot.insurance = whole_cents(spot.bet * played.cost(action, self._rules))

    def _redraw(self, seat: int) -> None:
        spot = self._spots[seat]
        hands = tuple(held.view(spot.bet, self._rules) for held in spot.hands)
        self._seats[seat] = replace(self._seats[seat], hands=hands, insurance=spot.insurance)

    def _seated(self, spot: Spot) -> SeatScene:
        side_bets = tuple(SideBetScene(bet.name, stake) for bet, stake in spot.side_bets)
        empty = spot.in_play.view(spot.bet, self._rules)
        return SeatScene(spot.own, spot.bet, (empty,), side_bets=side_bets)
