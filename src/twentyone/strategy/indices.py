"""Index plays: the counts at which a counter leaves the chart."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from twentyone.game.cards import ACE, TEN
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import ACE_UP, Shown
from twentyone.game.view import View
from twentyone.strategy.count import Count
from twentyone.strategy.player import Chooser, answer
from twentyone.strategy.rows import Row, RowAndUp, as_played, row_for
from twentyone.text.errors import InputError

PRECEDENCE = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)
UNSTATED = "unstated"
"""What an index file of format 1 goes by: whichever count was the default when it was made."""


@dataclass(frozen=True)
class Index:
    """Take `action` at or above `index`, and `below` under it, whatever the chart says.

    Where `below` is `None`, the hand plays as the chart would if `action` were not allowed, and
    the chart's surrender comes first: "stand on 16 against a ten" means "if you cannot surrender".
    It covers the hands whose `row_for` is `hand`, and so not those that the rules set apart.
    """

    hand: Row
    up: Shown
    """A chart's column."""
    action: Action
    index: int
    below: Action | None = None

    @property
    def question(self) -> Action:
        """The play that this index says yes or no to."""
        return next(play for play in PRECEDENCE if play in (self.action, self.below))

    def play(self, count: int) -> Action | None:
        return self.action if count >= self.index else self.below

    def __str__(self) -> str:
        return f"{self.hand} against {self.up.column_name}: {self.action} from {self.index:+d}"


@dataclass(frozen=True)
class Indices:
    """A set of index plays, and the count from which to insure (`None` for never)."""

    plays: tuple[Index, ...] = ()
    insurance: int | None = None
    go_by: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """What their files say of the count: "true", "running" or `UNSTATED`."""

    def __post_init__(self) -> None:
        for indices in self._by_cell.values():
            if len({index.question for index in indices}) < len(indices):
                raise InputError(f"these indices clash: {' and '.join(map(str, indices))}")

    @cached_property
    def _by_cell(self) -> dict[RowAndUp, list[Index]]:
        cells: dict[RowAndUp, list[Index]] = {}
        for index in dict.fromkeys(self.plays):
            cells.setdefault((index.hand, index.up), []).append(index)
        return cells

    def check_for(self, count: Count) -> None:
        """Refuses true counts for running ones, and the reverse. `count` has its game's deck."""
        used, other = ("true", "running") if count.by_true else ("running", "true")
        if other in self.go_by:
            raise InputError(
                f"these indices are {other} counts, and here {count} goes by its {used} count: "
                f"make them again for this game, or set `count_by` to {other}"
            )
        if UNSTATED in self.go_by and count.by_true and not count.count_by and not count.balanced:
            raise InputError(
                "this index file, of format 1, does not say whether it holds running or true "
                f"counts. With Spanish decks {count} used to go by its running count, and now goes "
                "by its true count. Make the file again, or set `count_by` to the one that it holds"
            )

    @property
    def published(self) -> list[str]:
        """The names of the published lists that are all here."""
        return [name for name, listed in PUBLISHED.items() if {*listed.plays} <= {*self.plays}]

    def check_columns(self, rules: Rules) -> None:
        """Refuses those for a dealer who shows another number of cards."""
        shows = rules.dealer_shows
        strays = [play for play in self.plays if len(play.up.values) != shows]
        if strays:
            names = " and ".join(self.published) or f'the index "{strays[0]}"'
            hint = "" if self.published or shows < 2 else ", or name hands as hard 10 or soft 17"
            raise InputError(
                f"a game with `dealer_shows` of {shows} has no columns for {names}: "
                f"use the indices called 'generated'{hint}"
            )
        if self.insurance is not None and shows != 1:
            raise InputError(f"a game with `dealer_shows` of {shows} has no index for insurance")

    def covering(
        self, hand: Hand | Played, up: Shown, legal: frozenset[Action], rules: Rules
    ) -> list[Index]:
        """The indices that may bear on this decision: a pair's own, and its total's."""
        if not self.plays:
            return []
        rows = [row_for(hand, legal, rules)]
        if Action.SPLIT in legal:
            rows.append(row_for(hand, legal - {Action.SPLIT}, rules))
        found = [index for row in rows for index in self._by_cell.get((row, up.column), ())]
        return [index for index in found if legal & {index.action, index.below}]

    def insurance_against(self, up: Shown) -> float:
        """The count from which to insure. A hole card that is seen leaves the count no say."""
        if len(up.values) == 2:
            return -math.inf if TEN in up.values and self != Indices() else math.inf
        return math.inf if self.insurance is None else self.insurance

    def insures(self, count: int, up: Shown = ACE_UP) -> bool:
        return count >= self.insurance_against(up)

    def at(self, count: int, otherwise: Chooser) -> Chooser:
        """How to play at this count, given how to play where no index applies.

        A pair goes by its own indices; without any, it takes its total's only if the chart neither
        splits nor surrenders it.
        """

        def choose(
            hand: Hand | Played, up: Shown, legal: frozenset[Action], rules: Rules
        ) -> Action:
            hand = as_played(hand)
            planned = otherwise(hand, up, legal, rules)
            indices = self.covering(hand, up, legal, rules)
            if Action.SPLIT in legal:
                own = [index for index in indices if index.hand.kind == "pair"]
                if own or planned in (Action.SPLIT, Action.SURRENDER):
                    indices = own
            if planned is Action.SURRENDER:
                indices = indices if any(i.below or i.action is planned for i in indices) else []
            if not indices:
                return planned
            refused = {index.question for index in indices if index.play(count) != index.question}
            left = legal - refused
            wanted = left & {index.play(count) for index in indices}
            if wanted:
                return min(wanted, key=PRECEDENCE.index)
            must_draw = Action.STAND not in legal and Action.HIT in refused
            if must_draw or (Action.STAND in refused and Action.HIT in left):
                return Action.HIT
            return otherwise(hand, up, left | (legal & {Action.STAND}), rules)

        return choose

    def answer(self, view: View, count: int, otherwise: Chooser, *, switch: bool = False) -> Action:
        """The action of a counter at this count, insurance included."""
        insure = self.insures(count, view.shown)
        return answer(view, self.at(count, otherwise), insure=insure, switch=switch)

    def __or__(self, other: "Indices") -> "Indices":
        if None not in (self.insurance, other.insurance) and self.insurance != other.insurance:
            raise InputError(f"two indices for insurance: {self.insurance} and {other.insurance}")
        insurance = other.insurance if self.insurance is None else self.insurance
        plays = tuple(dict.fromkeys(self.plays + other.plays))
        return Indices(plays, insurance, self.go_by | other.go_by)


def _hard(points: int, upcard: int, action: Action, index: int) -> Index:
    return Index(Row("hard", points), Shown.of(upcard), action, index)


# Don Schlesinger's two lists for Hi-Lo, as commonly reprinted.
PUBLISHED = {
    "illustrious-18": Indices(
        (
            _hard(16, TEN, Action.STAND, 0),
            _hard(15, TEN, Action.STAND, 4),
            Index(Row("pair", TEN), Shown.of(5), Action.SPLIT, 5),
            Index(Row("pair", TEN), Shown.of(6), Action.SPLIT, 4),
            _hard(10, TEN, Action.DOUBLE, 4),
            _hard(12, 3, Action.STAND, 2),
            _hard(12, 2, Action.STAND, 3),
            _hard(11, ACE, Action.DOUBLE, 1),
            _hard(9, 2, Action.DOUBLE, 1),
            _hard(10, ACE, Action.DOUBLE, 4),
            _hard(9, 7, Action.DOUBLE, 3),
            _hard(16, 9, Action.STAND, 5),
            _hard(13, 2, Action.STAND, -1),
            _hard(12, 4, Action.STAND, 0),
            _hard(12, 5, Action.STAND, -2),
            _hard(12, 6, Action.STAND, -1),
            _hard(13, 3, Action.STAND, -2),
        ),
        insurance=3,
        go_by=frozenset({"true"}),
    ),
    "fab-4": Indices(
        (
            _hard(14, TEN, Action.SURRENDER, 3),
            _hard(15, TEN, Action.SURRENDER, 0),
            _hard(15, 9, Action.SURRENDER, 2),
            _hard(15, ACE, Action.SURRENDER, 1),
        ),
        go_by=frozenset({"true"}),
    ),
}
