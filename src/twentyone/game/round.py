"""One round, from the deal to the money."""

from collections.abc import Generator
from dataclasses import dataclass, field
from fractions import Fraction

from twentyone.game import events, plays
from twentyone.game.cards import ACE, Card, Cards, Composition
from twentyone.game.errors import EmptyShoeError, IllegalActionError
from twentyone.game.hand import Hand, is_blackjack, is_soft, total
from twentyone.game.payout import (
    INSURANCE_STAKE,
    Duty,
    Outcome,
    Played,
    duty,
    insurance_net,
    settle,
)
from twentyone.game.plays import Action
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.game.shoe import Shoe
from twentyone.game.view import HandView, View
from twentyone.text.errors import InputError, either, quoted
from twentyone.text.numbers import Number, number, positive

# A part of the round yields the legal actions whenever it needs a choice, and is sent the choice.
_Steps = Generator[frozenset[Action], Action, None]
_COSTS = {Action.DOUBLE: Fraction(1), Action.SPLIT: Fraction(1), Action.INSURE: INSURANCE_STAKE}


@dataclass
class _Spot:
    cards: list[Card] = field(default_factory=list)
    doubled: bool = False
    surrendered: bool = False
    outcome: Outcome | None = None
    net: Fraction | None = None


class Round:
    """Deals a round from `shoe` and referees it.

    With a `bankroll` (all the player's money, this bet included), a double, split or insurance
    that it cannot cover is not legal.

    >>> game = Round("6D S17", Shoe.stacked("T 6 8 A"), bet=10)
    >>> game.act("stand")
    >>> game.net
    Fraction(10, 1)
    """

    def __init__(
        self, rules: RulesLike, shoe: Shoe, bet: Number = 1, *, bankroll: Number | None = None
    ) -> None:
        self.rules = read_rules(rules)
        self.bet = positive("bet", bet)
        self._bankroll = None if bankroll is None else number("bankroll", bankroll)
        if self._bankroll is not None and self.bet > self._bankroll:
            raise InputError(f"a bet of {bet} is more than the bankroll of {bankroll}")
        self._shoe = shoe
        self._events: list[events.Event] = []
        self._drawn: list[Card] = []
        self._spots = [_Spot()]
        self._active = 0
        self._dealer: list[Card] = []
        self._hole: Card | None = None
        self._insurance = Fraction(0)
        self._net = Fraction(0)
        self._steps = self._play()
        self._legal = next(self._steps, frozenset[Action]())

    @property
    def legal_actions(self) -> frozenset[Action]:
        """What `act` takes now: nothing once the round is over."""
        return self._legal

    @property
    def over(self) -> bool:
        return not self._legal

    @property
    def net(self) -> Fraction:
        """What the player won, insurance included: 0 until the round is over."""
        return self._net

    @property
    def staked(self) -> Fraction:
        """All the money that the player has put on the table."""
        return self.bet * sum(1 + spot.doubled for spot in self._spots) + self._insurance

    @property
    def events(self) -> tuple[events.Event, ...]:
        return tuple(self._events)

    @property
    def view(self) -> View:
        return View(
            rules=self.rules,
            bet=self.bet,
            hands=tuple(map(self._hand_view, range(len(self._spots)))),
            active=self._active,
            dealer=tuple(self._dealer),
            hole_hidden=self._hole is not None,
            insurance=self._insurance,
            legal_actions=self._legal,
            unseen=self._unseen(),
        )

    def act(self, action: Action | str) -> None:
        """Takes a legal action, and plays on to the next choice or to the end.

        Any other raises `IllegalActionError` and changes nothing. If a stacked shoe runs out, it
        raises `EmptyShoeError`, and the round cannot go on.
        """
        word = action.strip().lower() if isinstance(action, str) else None
        if word not in self._legal:
            raise IllegalActionError(self._refusal(action))
        self._events.append(events.Acted(self._active, Action(word)))
        try:
            self._legal = self._steps.send(Action(word))
        except StopIteration:
            if self._spots[0].outcome is None:
                raise EmptyShoeError("this round's shoe has run out of cards") from None
            self._legal = frozenset()

    def __reduce__(self) -> tuple[object, ...]:
        """A generator cannot be copied, so a copy replays the cards, then takes the real shoe."""
        actions = [event.action for event in self._events if isinstance(event, events.Acted)]
        replay = self.rules, self.bet, self._bankroll, self._drawn, actions
        return _replayed, replay, {"_shoe": self._shoe, "_events": list(self._events)}

    def _refusal(self, action: object) -> str:
        name = str(action) if action in list(Action) else quoted(action)
        if self.over:
            return f"cannot {name}: the round is over, so no action is legal"
        position = f"{self._played(self._active).hand} against {self._dealer[0].rank}"
        legal = [action for action in Action if action in self._legal]
        return f"cannot {name} on {position}; you may {either(legal)}"

    def _play(self) -> _Steps:
        self._deal()
        yield from self._ask_before_peek()
        if not self._spots[0].surrendered and not self._peek_finds_blackjack():
            yield from self._play_hand()
            while self._active + 1 < len(self._spots):
                self._active += 1
                yield from self._play_hand()
        self._play_dealer()
        self._settle()

    def _deal(self) -> None:
        if self._shoe.prepare():
            self._events.append(events.Shuffled())
        self._draw_for_player()
        self._draw_for_dealer()
        self._draw_for_player()
        if plays.has_hole_card(self.rules):
            self._hole = self._draw()
            self._events.append(events.DealerDrew(None))

    def _ask_before_peek(self) -> _Steps:
        may_surrender = Action.SURRENDER in plays.legal_plays(self._hand, self._up, self.rules)
        if may_surrender and plays.asks_early_surrender(self._up, self.rules):
            answer = yield frozenset({Action.SURRENDER, Action.DECLINE})
            if answer is Action.SURRENDER:
                self._spots[0].surrendered = True
                return
        if plays.offers_insurance(self._up, self.rules) and self._can_afford(Action.INSURE):
            answer = yield frozenset({Action.INSURE, Action.DECLINE})
            if answer is Action.INSURE:
                self._insurance = self.bet * INSURANCE_STAKE

    def _peek_finds_blackjack(self) -> bool:
        if self._hole is None or not plays.dealer_peeks(self._up, self.rules):
            return False
        blackjack = is_blackjack(Hand((self._up, self._hole.value)), self.rules)
        self._events.append(events.Peeked(blackjack))
        return blackjack

    def _play_hand(self) -> _Steps:
        spot = self._spots[self._active]
        while not (spot.doubled or spot.surrendered):
            if len(spot.cards) == 1:
                self._draw_for_player()
            legal = self._legal_plays()
            action = Action.STAND if legal == plays.ONLY_STAND else (yield legal)
            if action is Action.STAND:
                return
            if action is Action.SPLIT:
                self._spots.insert(self._active + 1, _Spot([spot.cards.pop()]))
            elif action is Action.SURRENDER:
                spot.surrendered = True
            else:
                self._draw_for_player()
                spot.doubled = action is Action.DOUBLE

    def _legal_plays(self) -> frozenset[Action]:
        legal = plays.legal_plays(self._hand, self._up, self.rules, len(self._spots))
        if plays.asks_early_surrender(self._up, self.rules):
            legal -= {Action.SURRENDER}
        return frozenset(filter(self._can_afford, legal))

    def _can_afford(self, action: Action) -> bool:
        if self._bankroll is None or action not in _COSTS:
            return True
        return self.staked + self.bet * _COSTS[action] <= self._bankroll

    def _play_dealer(self) -> None:
        if self._hole is not None:
            self._dealer.append(self._hole)
            self._events.append(events.HoleShown(self._hole))
            self._hole = None
        owed = max(duty(self._played(place), self.rules) for place in range(len(self._spots)))
        undecided = len(self._dealer) == 1 and plays.may_have_blackjack(self._up, self.rules)
        if owed is Duty.PLAY_OUT:
            while plays.dealer_hits(self._dealer_hand, self.rules):
                self._draw_for_dealer()
        elif undecided and (owed is Duty.SECOND_CARD or self._insurance):
            self._draw_for_dealer()

    def _settle(self) -> None:
        dealer = self._dealer_hand
        if self._insurance:
            self._net = self.bet * insurance_net(dealer, self.rules)
            self._events.append(events.InsuranceSettled(self._net))
        for place, spot in enumerate(self._spots):
            spot.outcome, bets_won = settle(self._played(place), dealer, self.rules)
            spot.net = self.bet * bets_won
            self._net += spot.net
            self._events.append(events.HandSettled(place, spot.outcome, spot.net))

    def _draw(self) -> Card:
        shuffles = self._shoe.shuffles
        card = self._shoe.draw()
        self._drawn.append(card)
        if self._shoe.shuffles != shuffles:
            self._events.append(events.Shuffled(discards_only=True))
        return card

    def _draw_for_player(self) -> None:
        card = self._draw()
        self._spots[self._active].cards.append(card)
        self._events.append(events.PlayerDrew(self._active, card))

    def _draw_for_dealer(self) -> None:
        card = self._draw()
        self._dealer.append(card)
        self._events.append(events.DealerDrew(card))

    @property
    def _up(self) -> int:
        return self._dealer[0].value

    @property
    def _hand(self) -> Hand:
        return self._played(self._active).hand

    @property
    def _dealer_hand(self) -> Hand:
        return Hand(tuple(card.value for card in self._dealer))

    def _played(self, place: int) -> Played:
        spot = self._spots[place]
        hand = Hand(tuple(card.value for card in spot.cards), from_split=len(self._spots) > 1)
        return Played(hand, spot.doubled, spot.surrendered, extra=place > 0)

    def _hand_view(self, place: int) -> HandView:
        spot, played = self._spots[place], self._played(place)
        points, soft = total(played.hand, self.rules), is_soft(played.hand, self.rules)
        stake = self.bet * played.stake
        return HandView(tuple(spot.cards), points, soft, stake, spot.outcome, spot.net)

    def _unseen(self) -> Composition | None:
        remaining = self._shoe.remaining
        if remaining is None or self._hole is None:
            return remaining
        counts = list(remaining)
        counts[self._hole.value - ACE] += 1
        return tuple(counts)


def _replayed(
    rules: RulesLike, bet: Fraction, bankroll: Number | None, cards: Cards, actions: list[Action]
) -> Round:
    game = Round(rules, Shoe.stacked(cards), bet, bankroll=bankroll)
    for action in actions:
        game.act(action)
    return game
