"""A choice that faces the player, what it is judged against, and the judgement."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, get_args

from twentyone.game.cards import SUITS, Card, Composition, parse_cards, symbol
from twentyone.game.hand import Hand, is_blackjack
from twentyone.game.payout import Played, suit_matters
from twentyone.game.plays import Action, face_down, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.seats import HeldHand
from twentyone.game.shown import Shown
from twentyone.game.view import View
from twentyone.strategy.chart import Chart
from twentyone.strategy.count import Count, read_count
from twentyone.strategy.indices import Indices
from twentyone.strategy.rows import Row, row_for
from twentyone.strategy.switching import traded
from twentyone.text.errors import one_of

Basis = Literal["basic", "simple", "count", "perfect"]
BASES: tuple[Basis, ...] = get_args(Basis)
INSURANCE, SWITCH = "insurance", "switch"
"""The cells of the questions that have no row in a chart."""
HI_LO = read_count("hi-lo")
TIE = 1e-12
"""EVs that are closer than this differ only by rounding."""


@dataclass(frozen=True)
class Position:
    """All that the player can see of a choice. `hands` is how many hands the spot now has.

    `doubles`, `free`, `suit` and `extra` are as in `Played`. `running` is the running count, where
    `unseen` cannot tell it because the count goes by colour. `partner` is the other hand, where
    the choice is whether to switch. Where suits bear on the choice, `suited` are the player's
    cards, and then all others seen since the shuffle that a bonus could use.
    """

    rules: Rules = field(hash=False)  # They are slow to hash, and seldom tell two positions apart.
    hand: Hand
    up: Shown
    legal: frozenset[Action]
    hands: int = 1
    unseen: Composition | None = None
    doubles: int = 0
    free: int = 0
    suit: str = ""
    running: Fraction | None = None
    extra: bool = False
    partner: Hand | None = None
    suited: tuple[Card, ...] = ()

    @classmethod
    def holding(
        cls, played: Played, up: Shown, legal: frozenset[Action], rules: Rules, hands: int
    ) -> "Position":
        """With nothing known of the shoe."""
        suit = played.suit if suit_matters(played.hand, rules) else ""
        stake = played.doubles, played.free, suit
        hand = played.hand._replace(switched=False)  # That tells only on a 21, which has no choice.
        return cls(rules, hand, up, legal, hands, None, *stake, extra=played.extra)

    @classmethod
    def of(cls, view: View, unseen_cards: Counter[Card] | None = None) -> "Position":
        """`unseen_cards` are `view.unseen` with their suits."""
        held = cls.holding(view.played, view.shown, view.legal_actions, view.rules, len(view.hands))
        held = replace(held, unseen=view.unseen)
        own, rules = view.hands[view.active].cards, view.rules
        start = Hand(held.hand.values[:1]) if Action.SPLIT in held.plays else held.hand
        if view.partner and held.about_switch:
            held = replace(held, partner=Hand(tuple(card.value for card in view.partner.cards)))
            own, start = own + view.partner.cards, Hand()
        if unseen_cards is None or held.doubles or not suit_matters(start, rules):
            return held
        seen = Counter(rules.deck * rules.finite_decks("counting")) - unseen_cards - Counter(own)
        others = (card for card in seen.elements() if suit_matters(Hand((card.value,)), rules))
        return replace(held, suited=(*own, *sorted(others)))

    @property
    def played(self) -> Played:
        return Played(self.hand, self.doubles, extra=self.extra, free=self.free, suit=self.suit)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Cards that stand for the hand. They have suits only where suits could be paid for."""
        if self.suited:
            return self.suited[: len(self.hand.values)]
        if not suit_matters(self.hand, self.rules):
            return parse_cards(self.hand.values)
        suits = self.suit * len(SUITS) or SUITS
        return tuple(map(Card, map(symbol, self.hand.values), suits))

    @property
    def view(self) -> View:
        """The position as strategies take it."""
        rules, bet, other = self.rules, Fraction(1), self.partner
        hands = (HeldHand(self.played, list(self.cards)).view(bet, rules),) * self.hands
        dealer = parse_cards(self.up.values), face_down(rules) > 0
        view = View(rules, bet, hands, 0, *dealer, Fraction(0), self.legal, self.unseen)
        if other is None:
            return view
        partner = HeldHand(Played(other), list(parse_cards(other.values)))
        return replace(view, partner=partner.view(bet, rules))

    @property
    def showing(self) -> tuple[int, ...]:
        """The values of all its cards, which are therefore out of the shoe."""
        return (*self.hand.values, *(self.partner or Hand()).values, *self.up.values)

    @property
    def is_choice(self) -> bool:
        """A hand that may only hit is still asked, but there is nothing to judge."""
        return len(self.legal) > 1

    @property
    def about_insurance(self) -> bool:
        return Action.INSURE in self.legal

    @property
    def about_switch(self) -> bool:
        return Action.SWITCH in self.legal

    @property
    def charted(self) -> bool:
        """Whether a row of the chart answers it."""
        return not (self.about_insurance or self.about_switch)

    @property
    def foregone(self) -> bool:
        """Whether it is a wager on a dealer blackjack that is in plain sight, or plainly absent."""
        if self.about_insurance:
            return len(self.up.values) == 2
        return is_blackjack(Hand(self.up.values), self.rules)

    @property
    def plays(self) -> frozenset[Action]:
        """The plays that the choice is among: for early surrender, also those that would follow."""
        if Action.DECLINE in self.legal:
            return legal_plays(self.hand, self.up, self.rules)
        return self.legal

    @property
    def row(self) -> Row:
        return row_for(self.played, self.plays, self.rules)

    @property
    def cell(self) -> str:
        return str(self.row) if self.charted else SWITCH if self.about_switch else INSURANCE

    @property
    def place(self) -> tuple[str, Shown]:
        """Its cell and column, by which habits and drills go."""
        return self.cell, self.up.column

    def hands_after(self, way: Action) -> tuple[Hand, Hand]:
        """The two hands that switching or keeping leaves."""
        assert self.partner
        if way is Action.KEEP:
            return self.hand, self.partner
        first, second = traded(self.hand.values, self.partner.values)
        return Hand(first, switched=True), Hand(second, switched=True)

    def is_free(self, action: Action) -> bool:
        """Whether the house puts up the stake for it."""
        stakes_more = action in (Action.DOUBLE, Action.SPLIT)
        return stakes_more and not self.played.cost(action, self.rules)


@dataclass(frozen=True)
class TargetStrategy:
    """What the coach judges by: the simple strategy, basic, a count's indices, or perfect play.

    With `indices` of `None`, they are generated for the count and the rules in force.
    """

    basis: Basis = "basic"
    count: Count = HI_LO
    indices: Indices | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "basis", one_of("judge", self.basis, BASES))

    @property
    def watches_the_shoe(self) -> bool:
        """Whether the cards that have been dealt bear on what is right."""
        return self.basis in ("count", "perfect")


@dataclass(frozen=True)
class Evaluation:
    """The action that `basis` asks for, and the EV in first bets of each legal one.

    The EVs are of the very cards in the hand, drawing from `shoe`: the cards left as far as the
    basis knows them (one deck, if infinite). `dealer` has the chances of the dealer's totals, and
    `odds` is that of a bust, or for insurance of a blackjack. `count` is set where an index
    decided, and `index` is the count at which the answer changes. The EVs of switching and keeping
    are for both hands, and `worths` has each hand's part. `points` are the short rule's, if that
    is the judge.
    """

    position: Position
    basis: Basis
    best: Action
    ev: Mapping[Action, float]
    chart: Chart
    shoe: Composition
    dealer: Mapping[str, float]
    count: int | None = None
    index: int | None = None
    worths: Mapping[Action, tuple[float, float]] = field(default_factory=dict)
    points: Mapping[Action, tuple[int, ...]] = field(default_factory=dict)

    @property
    def odds(self) -> float:
        return self.dealer.get("blackjack" if self.position.about_insurance else "bust", 0.0)

    @property
    def better(self) -> Action | None:
        """The play that beats the one asked for, with these very cards, if there is one."""
        top = max(self.ev, key=self.ev.__getitem__)
        return top if self.ev[top] > self.ev[self.best] + TIE else None

    def loss(self, action: Action) -> float:
        """In first bets, and never negative."""
        return max(0.0, self.ev[self.best] - self.ev[action])

    def allows(self, action: Action) -> bool:
        """Whether the action is at least as good as the one asked for. Any other is a mistake."""
        return self.loss(action) < TIE


@dataclass(frozen=True)
class Decision:
    """An action taken. `turn` is its place among those of the saved round `round_id`."""

    round_id: int
    turn: int
    position: Position
    target: TargetStrategy
    action: Action
    bet: Fraction
    hinted: bool = False
    seat: int = 0


@dataclass(frozen=True)
class Verdict:
    decision: Decision
    evaluation: Evaluation

    @property
    def mistake(self) -> bool:
        return not self.evaluation.allows(self.decision.action)

    @property
    def cost(self) -> float:
        """In money, and never negative."""
        loss = self.evaluation.loss(self.decision.action) if self.mistake else 0.0
        return loss * float(self.decision.bet)


@dataclass(frozen=True)
class SideBetVerdict:
    """`ev` is per unit staked: off a full shoe, or if `live` from the cards that were left."""

    name: str
    stake: Fraction
    ev: float
    live: bool

    @property
    def cost(self) -> float:
        """In money. A side bet with an edge has a negative cost."""
        return -self.ev * float(self.stake)
