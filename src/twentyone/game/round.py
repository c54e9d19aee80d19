"""One round, from the deal to the money."""

from collections import Counter
from collections.abc import Generator, Iterator
from fractions import Fraction
from numbers import Integral

from twentyone.game import events, plays
from twentyone.game.cards import ACE, Card, Cards, Composition
from twentyone.game.errors import EmptyShoeError, IllegalActionError
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.payout import (
    INSURANCE_STAKE,
    Duty,
    Outcome,
    duty,
    insurance_net,
    settle,
    suit_matters,
)
from twentyone.game.plays import Action
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.game.seats import Bets, HeldHand, Spot, read_seats
from twentyone.game.shoe import Shoe
from twentyone.game.shown import Shown
from twentyone.game.view import View
from twentyone.text.errors import InputError, TwentyoneError, either, quoted
from twentyone.text.numbers import Number, number, whole_cents
from twentyone.text.typed import truth

# A part of the round yields the legal actions whenever it needs a choice, and is sent the choice.
_RoundPart = Generator[frozenset[Action], Action, None]
_NO_ACTIONS = frozenset[Action]()


class Round:
    """Deals a round from `shoe` and referees it.

    `bet` may be a list, for several seats that share the dealer. They are asked in turn, and
    `turn` is the one that `act` acts for. In Switch a player has two seats.

    With a `bankroll` (all the player's money, these bets included), a double, split or insurance
    that it cannot cover is not legal. Money is exact, unless `in_cents` rounds each stake and
    payment to whole cents, as a casino does.

    >>> game = Round("6D S17", Shoe.stacked("T 6 8 A"), bet=10)
    >>> game.act("stand")
    >>> game.net
    Fraction(10, 1)
    """

    def __init__(
        self,
        rules: RulesLike,
        shoe: Shoe,
        bet: Bets = 1,
        *,
        bankroll: Number | None = None,
        in_cents: bool = False,
    ) -> None:
        self._in_cents = truth("in_cents", in_cents)
        self.rules = read_rules(rules)
        self.seats = read_seats(bet, self.rules)
        self._spots = [Spot(seat) for seat in self.seats]
        self._own = [spot for spot in self._spots if spot.own]
        self._first_own = self._spots.index(self._own[0]) if self._own else 0
        self.bet = self._spots[self._first_own].bet
        self._bankroll = None if bankroll is None else number("bankroll", bankroll)
        if self._bankroll is not None and self.staked > self._bankroll:
            staked, held = quoted(self.staked), quoted(self._bankroll)
            raise InputError(f"a bet of {staked} is more than the bankroll of {held}")
        if not isinstance(shoe, Shoe):
            raise InputError(f"a round is dealt from a Shoe, not from {quoted(shoe)}")
        shoe.require_fit(self.rules)
        self._shoe = shoe
        self._events: list[events.Event] = []
        self._drawn: list[Card] = []
        self._turn = 0
        self._dealer: list[Card] = []
        self._face_down: list[Card] = []
        self._fault: TwentyoneError | None = None
        self._steps = self._play()
        self._legal = next(self._steps, _NO_ACTIONS)

    @property
    def legal_actions(self) -> frozenset[Action]:
        """What `act` takes now: nothing once the round is over."""
        return self._legal

    @property
    def over(self) -> bool:
        return not self._legal

    @property
    def turn(self) -> int:
        """The seat that is to act, from 0. Once the round is over, the player's first."""
        return self._turn if self._legal else self._first_own

    @property
    def net(self) -> Fraction:
        """What the player won, insurance and side bets included: 0 until the round is over."""
        return sum((spot.net for spot in self._own), Fraction(0))

    @property
    def side_net(self) -> Fraction:
        """The part of `net` that side bets won."""
        return sum((spot.side_net for spot in self._own), Fraction(0))

    @property
    def nets(self) -> tuple[Fraction, ...]:
        """What each seat won."""
        return tuple(spot.net for spot in self._spots)

    @property
    def staked(self) -> Fraction:
        """All the money that the player has put on the table. Free stakes are the house's."""
        return sum((spot.staked for spot in self._own), Fraction(0))

    @property
    def events(self) -> tuple[events.Event, ...]:
        return tuple(self._events)

    @property
    def view(self) -> View:
        return self.view_of(self.turn)

    def view_of(self, seat: int) -> View:
        """What that seat sees. It has legal actions only while it is that seat's turn."""
        if not isinstance(seat, Integral) or seat not in range(len(self._spots)):
            raise InputError(f"the seats are 0 to {len(self._spots) - 1}, not {quoted(seat)}")
        spot = self._spots[seat]
        partner = self._spots[seat ^ 1].hands[0] if self.rules.switch else None
        return View(
            rules=self.rules,
            bet=spot.bet,
            hands=tuple(held.view(spot.bet, self.rules) for held in spot.hands),
            active=spot.active,
            dealer=tuple(self._dealer),
            hole_hidden=bool(self._face_down),
            insurance=spot.insurance,
            legal_actions=self._legal if seat == self._turn else _NO_ACTIONS,
            unseen=self._unseen(),
            seat=seat,
            partner=partner.view(spot.bet, self.rules) if partner else None,
        )

    @property
    def unseen_cards(self) -> Counter[Card] | None:
        """As `View.unseen`, but card by card."""
        remaining = self._shoe.remaining_cards
        if remaining is None or not self._face_down:
            return remaining
        return Counter(sorted([*remaining.elements(), *self._face_down]))  # No place must tell.

    def act(self, action: Action | str) -> None:
        """Takes a legal action, and plays on to the next choice or to the end.

        Any other raises `IllegalActionError` and changes nothing. If a stacked shoe runs out, it
        raises `EmptyShoeError`, and the round cannot go on.
        """
        word = action.strip().lower() if isinstance(action, str) else None
        if word not in self._legal:
            raise IllegalActionError(self._refusal(action))
        if self._fault:
            raise self._fault
        self._events.append(events.Acted(self._spot.active, Action(word), self._turn))
        try:
            self._legal = self._steps.send(Action(word))
        except StopIteration:
            self._legal = _NO_ACTIONS
        except (EmptyShoeError, InputError) as fault:
            self._fault = fault
            raise

    def __reduce__(self) -> tuple[object, ...]:
        """A generator cannot be copied, so a copy replays the cards, then takes the real shoe."""
        actions = [event.action for event in self._events if isinstance(event, events.Acted)]
        replay = self.rules, self.seats, self._bankroll, self._in_cents, self._drawn, actions
        return _replayed, replay, {"_shoe": self._shoe, "_events": list(self._events)}

    def _refusal(self, action: object) -> str:
        name = str(action) if isinstance(action, str) and action in list(Action) else quoted(action)
        if self.over:
            return f"cannot {name}: the round is over, so no action is legal"
        against = f" against {' '.join(card.rank for card in self._dealer)}" if self._dealer else ""
        position = f"{self._spot.in_play.played.hand}{against}"
        legal = [action for action in Action if action in self._legal]
        return f"cannot {name} on {position}; you may {either(legal)}"

    def _play(self) -> _RoundPart:
        self._deal()
        for spot in self._in_turn():
            yield from self._ask_before_peek(spot)
        if not self._peek_finds_blackjack():
            for spot in self._in_turn():
                yield from self._ask_to_switch(spot)
                yield from self._play_hand(spot)
                while spot.active + 1 < len(spot.hands):
                    spot.active += 1
                    yield from self._play_hand(spot)
        self._play_dealer()
        for spot in self._in_turn():
            self._settle(spot)

    def _in_turn(self) -> Iterator[Spot]:
        for seat, spot in enumerate(self._spots):
            self._turn = seat
            yield spot

    def _deal(self) -> None:
        if self._shoe.prepare():
            self._events.append(events.Shuffled())
        for spot in self._in_turn():
            self._draw_for(spot)
        upcard = self._draw_for_dealer(face_up=self.rules.dealer_shows > 0)
        for spot in self._in_turn():
            self._draw_for(spot)
            spot.first_cards = (*spot.in_play.cards, upcard)
        if plays.has_hole_card(self.rules):
            self._draw_for_dealer(face_up=self.rules.dealer_shows > 1)
        self._up = Shown(tuple(card.value for card in self._dealer))

    def _ask_before_peek(self, spot: Spot) -> _RoundPart:
        held = spot.in_play
        if plays.asks_early_surrender(self._up, self.rules) and (
            Action.SURRENDER in plays.legal_plays(held.played.hand, self._up, self.rules)
        ):
            answer = yield frozenset({Action.SURRENDER, Action.DECLINE})
            if answer is Action.SURRENDER:
                held.played = held.played._replace(surrendered=True)
                return
        if plays.offers_insurance(self._up, self.rules) and self._can_afford(Action.INSURE):
            answer = yield frozenset({Action.INSURE, Action.DECLINE})
            if answer is Action.INSURE:
                spot.insurance = self._money(spot.bet * INSURANCE_STAKE)

    def _peek_finds_blackjack(self) -> bool:
        if not plays.dealer_peeks(self._up, self.rules):
            return False
        if all(spot.in_play.played.surrendered for spot in self._spots):
            return False
        blackjack = is_blackjack(self._dealer_hand, self.rules)
        if self._face_down:
            self._events.append(events.Peeked(blackjack))
        return blackjack

    def _ask_to_switch(self, spot: Spot) -> _RoundPart:
        if self.rules.switch and self._turn % 2 == 0:
            answer = yield plays.SWITCH_OR_KEEP
            if answer is Action.SWITCH:
                spot.switch_with(self._spots[self._turn + 1])

    def _play_hand(self, spot: Spot) -> _RoundPart:
        held = spot.in_play
        while not held.played.surrendered:
            if len(held.cards) == 1:
                self._draw_for(spot)
            legal = self._legal_plays(spot)
            action = Action.STAND if legal == plays.ONLY_STAND else (yield legal)
            if action is Action.STAND:
                return
            if action is Action.SPLIT:
                spot.split(self.rules)
            elif action is Action.SURRENDER:
                held.played = held.played._replace(surrendered=True)
            else:
                if action is Action.DOUBLE:
                    held.played = held.played.doubled(self.rules)
                self._draw_for(spot)

    def _legal_plays(self, spot: Spot) -> frozenset[Action]:
        hand, doubles = spot.in_play.played[:2]
        legal = plays.legal_plays(hand, self._up, self.rules, len(spot.hands), doubles)
        if not doubles and plays.asks_early_surrender(self._up, self.rules):
            legal -= {Action.SURRENDER}
        return frozenset(filter(self._can_afford, legal))

    def _can_afford(self, action: Action) -> bool:
        spot = self._spot
        if self._bankroll is None or not spot.own:
            return True
        cost = self._money(spot.bet * spot.in_play.played.cost(action, self.rules))
        return self.staked + cost <= self._bankroll

    def _play_dealer(self) -> None:
        self._events += map(events.HoleShown, self._face_down)
        self._dealer, self._face_down = self._dealer + self._face_down, []
        owed = max(owed for spot in self._spots for owed in self._duties(spot))
        undecided = len(self._dealer) == 1 and plays.may_have_blackjack(self._up, self.rules)
        if owed is Duty.PLAY_OUT:
            while plays.dealer_hits(self._dealer_hand, self.rules):
                self._draw_for_dealer()
        elif undecided and owed is Duty.SECOND_CARD:
            self._draw_for_dealer()

    def _duties(self, spot: Spot) -> Iterator[Duty]:
        yield from (duty(held.played, self.rules) for held in spot.hands)
        yield from (side_bet.duty(spot.first_cards) for side_bet, _ in spot.side_bets)
        if spot.insurance:
            yield Duty.SECOND_CARD

    def _settle(self, spot: Spot) -> None:
        dealer, seat = self._dealer_hand, self._turn
        if spot.insurance:
            spot.net = spot.insurance * insurance_net(dealer, self.rules) / INSURANCE_STAKE
            self._events.append(events.InsuranceSettled(spot.net, seat))
        for place, held in enumerate(spot.hands):
            outcome, bets_won = settle(held.played, dealer, self.rules)
            if outcome is Outcome.BONUS:
                self._require_suits(held)
            held.outcome, held.net = outcome, self._money(spot.bet * bets_won)
            spot.net += held.net
            self._events.append(events.HandSettled(place, outcome, held.net, seat))
        for side_bet, stake in spot.side_bets:
            outcomes = side_bet.outcomes(spot.first_cards, dealer, self.rules)
            net = self._money(stake * side_bet.net(outcomes))
            spot.side_net += net
            self._events.append(events.SideBetSettled(seat, side_bet.name, outcomes, stake, net))
        spot.net += spot.side_net

    def _money(self, amount: Fraction) -> Fraction:
        return whole_cents(amount) if self._in_cents else amount

    def _require_suits(self, held: HeldHand) -> None:
        suits = {card.suit for card in held.cards}
        if "" in suits and len(suits) <= 2 and suit_matters(held.played.hand, self.rules):
            raise InputError(
                f"the bonus for {' '.join(map(str, held.cards))} depends on suits: give each card "
                "one, as in 6h 7h 8s, or turn `suited_bonuses` off"
            )

    def _draw(self) -> Card:
        shuffles = self._shoe.shuffles
        card = self._shoe.draw()
        self._drawn.append(card)
        if self._shoe.shuffles != shuffles:
            self._events.append(events.Shuffled(discards_only=True))
        return card

    def _draw_for(self, spot: Spot) -> None:
        card = self._draw()
        spot.in_play.take(card)
        self._events.append(events.PlayerDrew(spot.active, card, self._turn))

    def _draw_for_dealer(self, *, face_up: bool = True) -> Card:
        card = self._draw()
        (self._dealer if face_up else self._face_down).append(card)
        self._events.append(events.DealerDrew(card if face_up else None))
        return card

    @property
    def _spot(self) -> Spot:
        return self._spots[self._turn]

    @property
    def _dealer_hand(self) -> Hand:
        return Hand(tuple(card.value for card in self._dealer + self._face_down))

    def _unseen(self) -> Composition | None:
        remaining = self._shoe.remaining
        if remaining is None or not self._face_down:
            return remaining
        counts = list(remaining)
        for card in self._face_down:
            counts[card.value - ACE] += 1
        return tuple(counts)


def _replayed(
    rules: RulesLike,
    bet: Bets,
    bankroll: Number | None,
    in_cents: bool,
    cards: Cards,
    actions: list[Action],
) -> Round:
    game = Round(rules, Shoe.stacked(cards), bet, bankroll=bankroll, in_cents=in_cents)
    for action in actions:
        game.act(action)
    return game
