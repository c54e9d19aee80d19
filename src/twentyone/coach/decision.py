"""A choice that faces the player, what it is judged against, and the judgement."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, get_args

from twentyone.game.cards import SUITS, TEN, Card, Composition, symbol
from twentyone.game.hand import Hand
from twentyone.game.payout import Played, suit_matters
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.seats import HeldHand
from twentyone.game.shown import Shown
from twentyone.game.view import View
from twentyone.strategy.chart import Chart
from twentyone.strategy.count import Count, read_count
from twentyone.strategy.indices import Indices
from twentyone.strategy.rows import Row, row_for
from twentyone.text.errors import one_of

Basis = Literal["basic", "simple", "count", "perfect"]
BASES: tuple[Basis, ...] = get_args(Basis)
INSURANCE = "insurance"
"""The cell of a decision about insurance."""
HI_LO = read_count("hi-lo")
TIE = 1e-12
"""EVs that are closer than this differ only by rounding."""


@dataclass(frozen=True)
class Position:
    """All that the player can see of a choice. `hands` is how many hands the spot now has.

    `doubles`, `free`, `suit` and `extra` are as in `Played`. `running` is the running count, where
    `unseen` cannot tell it because the count goes by colour.
    """

    rules: Rules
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

    @classmethod
    def holding(
        cls, played: Played, up: Shown, legal: frozenset[Action], rules: Rules, hands: int
    ) -> "Position":
        """With nothing known of the shoe."""
        suit = played.suit if suit_matters(played.hand, rules) else ""
        stake = played.doubles, played.free, suit
        return cls(rules, played.hand, up, legal, hands, None, *stake, extra=played.extra)

    @classmethod
    def of(cls, view: View) -> "Position":
        held = cls.holding(view.played, view.shown, view.legal_actions, view.rules, len(view.hands))
        return replace(held, unseen=view.unseen)

    @property
    def played(self) -> Played:
        return Played(self.hand, self.doubles, extra=self.extra, free=self.free, suit=self.suit)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Cards that stand for the hand. They have suits only where suits could be paid for."""
        if not suit_matters(self.hand, self.rules):
            return tuple(Card(symbol(value)) for value in self.hand.values)
        suits = self.suit * len(SUITS) or SUITS
        return tuple(map(Card, map(symbol, self.hand.values), suits))

    @property
    def view(self) -> View:
        """The position as strategies take it."""
        bet, dealer = Fraction(1), tuple(Card(symbol(value)) for value in self.up.values)
        hands = (HeldHand(self.played, list(self.cards)).view(bet, self.rules),) * self.hands
        return View(self.rules, bet, hands, 0, dealer, True, Fraction(0), self.legal, self.unseen)

    @property
    def about_insurance(self) -> bool:
        return Action.INSURE in self.legal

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
        return INSURANCE if self.about_insurance else str(self.row)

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
    decided, and `index` is the count at which the answer changes.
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

    @property
    def odds(self) -> float:
        if self.position.about_insurance:
            return self.shoe[TEN - 1] / sum(self.shoe)
        return self.dealer.get("bust", 0.0)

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
