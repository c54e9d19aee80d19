"""A choice that faces the player, what it is judged against, and the judgement."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, get_args

from twentyone.game.cards import Card, Composition, parse_cards, symbol
from twentyone.game.hand import Hand, is_soft, total
from twentyone.game.plays import Action, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.view import HandView, View
from twentyone.strategy.chart import Chart, Row, row_for
from twentyone.strategy.count import Count, read_count
from twentyone.strategy.indices import PUBLISHED, Indices
from twentyone.text.errors import InputError, one_of

Basis = Literal["basic", "count", "perfect"]
BASES: tuple[Basis, ...] = get_args(Basis)
INSURANCE = "insurance"
HI_LO = read_count("hi-lo")
TIE = 1e-12
"""EVs that are closer than this differ only by rounding."""


@dataclass(frozen=True)
class Position:
    """All that the player can see of a choice. `hands` is how many hands she now has."""

    rules: Rules
    hand: Hand
    up: int
    legal: frozenset[Action]
    hands: int = 1
    unseen: Composition | None = None

    @classmethod
    def of(cls, view: View) -> "Position":
        return cls(view.rules, view.hand, view.up, view.legal_actions, len(view.hands), view.unseen)

    @property
    def view(self) -> View:
        """The position as strategies take it."""
        points, soft = total(self.hand, self.rules), is_soft(self.hand, self.rules)
        hands = (HandView(parse_cards(self.hand.values), points, soft, Fraction(1)),) * self.hands
        dealer = (Card(symbol(self.up)),)
        return View(
            self.rules, Fraction(1), hands, 0, dealer, True, Fraction(0), self.legal, self.unseen
        )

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
        return row_for(self.hand, self.plays, self.rules)

    @property
    def cell(self) -> str:
        return INSURANCE if self.about_insurance else str(self.row)


@dataclass(frozen=True)
class Standard:
    """What right play is: the chart, the chart with a count's indices, or the best for the shoe."""

    basis: Basis = "basic"
    count: Count = HI_LO
    indices: Indices = field(default_factory=Indices)

    def __post_init__(self) -> None:
        object.__setattr__(self, "basis", one_of("judge", self.basis, BASES))
        if self.basis == "count" and self.indices == Indices():
            if self.count.tags != HI_LO.tags:
                raise InputError(
                    f"the count {self.count} needs --indices FILE, which "
                    f"`twentyone indices --count {self.count} --output FILE` writes"
                )
            object.__setattr__(self, "indices", PUBLISHED["illustrious-18"] | PUBLISHED["fab-4"])


def read_standard(basis: str, count: str | None = None, indices: str | None = None) -> Standard:
    """A standard from the texts of its flags."""
    system = HI_LO if count is None else read_count(count)
    plays = Indices()
    if indices is not None:
        from twentyone.strategy.files.index_file import read_indices

        plays = read_indices(indices, system)
    return Standard(basis, system, plays)  # type: ignore[arg-type]  # Standard checks it.


@dataclass(frozen=True)
class Appraisal:
    """The right action, and the EV in bets of each legal one, both on one `basis`.

    `odds` is the chance that the dealer busts, or for insurance that she has blackjack. `count`
    is set where indices decided, and `index` is the count at which their answer changes. If
    `typical`, the EVs are not of these very cards, but the average over their row's two-card hands.
    """

    position: Position
    basis: Basis
    best: Action
    ev: Mapping[Action, float]
    odds: float
    chart: Chart
    count: int | None = None
    index: int | None = None
    typical: bool = False

    def loss(self, action: Action) -> float:
        """In bets. An index is a whole number, so just beside it a wrong play may lose nothing."""
        return max(0.0, self.ev[self.best] - self.ev[action])

    def allows(self, action: Action) -> bool:
        """Whether the action is the right one or, where no index decides, as good as it."""
        return action is self.best or (self.count is None and self.loss(action) < TIE)


@dataclass(frozen=True)
class Decision:
    """An action taken. `turn` is its place among those of the saved round `round_id`."""

    round_id: int
    turn: int
    position: Position
    standard: Standard
    action: Action
    bet: Fraction
    hinted: bool = False


@dataclass(frozen=True)
class Verdict:
    decision: Decision
    appraisal: Appraisal

    @property
    def mistake(self) -> bool:
        return not self.appraisal.allows(self.decision.action)

    @property
    def cost(self) -> float:
        """In money, and never negative."""
        loss = self.appraisal.loss(self.decision.action) if self.mistake else 0.0
        return loss * float(self.decision.bet)


@dataclass(frozen=True)
class Flashcard:
    """A play to drill, with the chance that a round brings it up. Several may share a `topic`."""

    topic: str
    chance: float
    appraisal: Appraisal


@dataclass(frozen=True)
class Answer:
    """An answer to a drill. `cost` is in bets, where the question has a price."""

    drill: str
    topic: str
    question: str
    answer: str
    expected: str
    correct: bool
    cost: float | None = None


def topic(cell: str, up: int) -> str:
    """What drills remember a chart's cell by."""
    return f"{cell} v {symbol(up)}"
