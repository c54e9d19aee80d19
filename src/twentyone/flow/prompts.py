"""What the table asks, what the player may answer, and what follows: frozen records all.

None of them holds the hole card before it is shown, or the order of the shoe.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from twentyone.coach.account import Accuracy
from twentyone.coach.counting import BetCheck, CountMark, CountQuestion
from twentyone.coach.decision import Evaluation, Position, SideBetVerdict, Verdict
from twentyone.flow.scene import CountNow, Scene, Tray
from twentyone.flow.settings import Settings
from twentyone.flow.stake import SideStake, Stake
from twentyone.game.plays import Action, legal_plays
from twentyone.game.view import View
from twentyone.text.errors import TwentyoneError
from twentyone.text.numbers import Number

PlayKind = Literal["play", "insurance", "early-surrender", "doubled", "switch"]
ACTIONS = (Action.HIT, *(action for action in Action if action is not Action.HIT))
"""In the order that they are offered."""


NoticeKind = Literal[
    "resumed",  # An unfinished round goes on.
    "new-shoe",  # The player has sat down, or changed the rules.
    "shuffled",  # The cut card came out.
    "count",  # The player takes up a count in mid-shoe.
    "unsaved",  # The record failed.
    "unpriced",  # The solver failed.
    "warming",  # A hint must wait for the solver.
    "stand-in",  # The other players have no chart yet, and play as the dealer does.
    "side-bet-off",  # The rules leave a side bet nothing to be on.
    "indices",  # The indices in force were published for other rules.
]
SHOE_NOTICES = ("new-shoe", "shuffled", "count")


@dataclass(frozen=True)
class Notice:
    """Something to tell the player. `detail` is an error's message, or a note from the library.

    News of the shoe has the `running` count, for a player who counts.
    """

    kind: NoticeKind
    detail: str = ""
    running: Fraction | None = None


@dataclass(frozen=True)
class AskBet:
    """Takes `Deal`, `Place` or `LeaveShoe`, which is on offer if the plan `leaves_shoes`.

    `most` is for each hand. `new_shoe` is set if one begins now.
    """

    least: Fraction
    most: Fraction
    new_shoe: Notice | None
    leaves_shoes: bool = False


@dataclass(frozen=True)
class AskPlay:
    """Takes one of `legal`, or `WantHint`. The house pays for the actions in `free`.

    `unaffordable` has the cost of each play that only a lack of money rules out.
    """

    position: Position
    legal: tuple[Action, ...]
    free: tuple[Action, ...]
    seat: int
    hand: int
    bet: Fraction
    kind: PlayKind
    unaffordable: Mapping[Action, Fraction]

    @classmethod
    def of(cls, position: Position, view: View) -> "AskPlay":
        legal = tuple(action for action in ACTIONS if action in position.legal)
        free = tuple(action for action in legal if position.is_free(action))
        kind: PlayKind = "doubled" if position.doubles else "play"
        if Action.DECLINE in legal:
            kind = "insurance" if position.about_insurance else "early-surrender"
        elif Action.SWITCH in legal:
            kind = "switch"
        rules, played = position.rules, position.played
        allowed = legal_plays(played.hand, position.up, rules, position.hands, played.doubles)
        unaffordable: dict[Action, Fraction] = {
            action: view.bet * played.cost(action, rules)
            for action in (Action.DOUBLE, Action.SPLIT)
            if action in allowed and action not in legal and kind in ("play", "doubled")
        }
        return cls(position, legal, free, view.seat, view.active, view.bet, kind, unaffordable)


@dataclass(frozen=True)
class AskCount:
    """Takes `CountReply` or `Skip`."""

    question: CountQuestion


@dataclass(frozen=True)
class AskBuyIn:
    """The player is broke. Takes `BuyIn`."""

    amount: Fraction


Ask = AskBet | AskPlay | AskCount | AskBuyIn


@dataclass(frozen=True)
class Place:
    """Sets the stake for the next deal. What is left out stays as it was."""

    bet: Number | None = None
    spots: Number | None = None
    side_bets: tuple[SideStake, ...] | None = None


@dataclass(frozen=True)
class Deal(Place):
    """Sets the stake, and deals."""


@dataclass(frozen=True)
class LeaveShoe:
    """Goes to another table with the same rules, and a new shoe."""


@dataclass(frozen=True)
class CountReply:
    text: str


@dataclass(frozen=True)
class Skip:
    """Leaves the questions about the count unanswered."""


@dataclass(frozen=True)
class WantHint:
    pass


@dataclass(frozen=True)
class BuyIn:
    pass


@dataclass(frozen=True)
class Change:
    """Taken at any time. A round in play ends by the rules that it began with.

    A stake to `place` is checked by the new rules. If it is refused, the settings stay too.
    """

    settings: Settings
    place: Place | None = None


Reply = Action | Place | Deal | LeaveShoe | CountReply | Skip | WantHint | BuyIn | Change


@dataclass(frozen=True)
class Hint:
    evaluation: Evaluation
    bet: Fraction


Judgement = Verdict | SideBetVerdict | BetCheck | CountMark | Hint
Update = Scene | Judgement | Notice


@dataclass(frozen=True)
class CoachState:
    """`warm`: the solver is ready for these settings. `behind`: `Table.news` has more to come."""

    warm: bool
    behind: bool
    score: Accuracy


@dataclass(frozen=True)
class Prompt:
    """All that a screen needs to draw the table afresh.

    `turn` rises with every answer that moves the game on. `scene` is the round in play or the last
    one, and `remarks` are what has been said of it. `tray` and `count` are as they stand now: after
    a round, with its cards cleared away and any shuffle done. `stake` is for the next deal.
    """

    turn: int
    ask: Ask
    scene: Scene
    settings: Settings
    stake: Stake
    bankroll: Fraction
    tray: Tray | None
    count: CountNow | None
    coach: CoachState
    remarks: tuple[Judgement, ...]
    saving: bool


class StaleAnswerError(TwentyoneError):
    """An answer to a prompt that has been answered already."""
