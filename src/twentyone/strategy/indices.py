"""Index plays: the counts at which a counter leaves the chart."""

from dataclasses import dataclass, field
from functools import cached_property

from twentyone.game.cards import ACE, TEN
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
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

    def insures(self, count: int) -> bool:
        return self.insurance is not None and count >= self.insurance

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
            if Action.STAND in refused and Action.HIT in left:
                return Action.HIT
            return otherwise(hand, up, left | (legal & {Action.STAND}), rules)

        return choose

    def answer(self, view: View, count: int, otherwise: Chooser) -> Action:
        """The action of a counter at this count, insurance included."""
        return answer(view, self.at(count, otherwise), insure=self.insures(count))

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
