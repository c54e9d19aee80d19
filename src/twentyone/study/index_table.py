"""A count's indices as a result."""

from dataclasses import asdict, dataclass

from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.strategy.count import Count
from twentyone.strategy.ramp import Ramp
from twentyone.strategy.tabular import Figures
from twentyone.study.generated_indices import generated_indices
from twentyone.study.result import Entry, Result


@dataclass(frozen=True, kw_only=True)
class IndexPlay(Entry):
    """Take `action` at or above `index`, and `below` under it."""

    hand: str
    up: str
    action: Action
    index: int
    below: Action
    gain: float
    """In units per round, over the chart's play, while the other indices are in use."""


@dataclass(frozen=True, kw_only=True)
class IndexTable(Result):
    """A count's indices, the most valuable first."""

    count: str
    balanced: bool
    """Whether the indices are true counts. If not, they are running counts."""
    initial_running_count: float
    deck_rounding: str
    count_rounding: str
    bets: str
    insurance: int | None
    """The count from which to insure; `None` for never."""
    insurance_gain: float
    indices: tuple[IndexPlay, ...]

    def to_records(self) -> list[Figures]:
        return [asdict(play) for play in self.ranked()]

    def ranked(self) -> list[IndexPlay]:
        """The plays and insurance, the most valuable first."""
        plays = list(self.indices)
        if self.insurance is not None:
            insurance = IndexPlay(
                hand="insurance",
                up="A",
                action=Action.INSURE,
                index=self.insurance,
                below=Action.DECLINE,
                gain=self.insurance_gain,
            )
            plays.append(insurance)
        return sorted(plays, key=lambda play: -play.gain)


def find_index_table(rules: Rules, system: Count, ramp: Ramp, most: int | None) -> IndexTable:
    """With only the `most` valuable, if that is given."""
    decks = rules.finite_decks("counting")
    found = generated_indices(rules, system, ramp)
    plays, insurance, insurance_gain = found if most is None else found.best(most)
    return IndexTable(
        rules=rules,
        count=system.name,
        balanced=system.by_true,
        initial_running_count=float(system.start(decks)),
        deck_rounding=system.deck_rounding,
        count_rounding=system.count_rounding,
        bets=str(ramp),
        insurance=insurance,
        insurance_gain=insurance_gain,
        indices=tuple(
            IndexPlay(
                hand=str(play.hand),
                up=play.up.column_name,
                action=play.action,
                index=play.index,
                below=play.below or Action.HIT,
                gain=gain,
            )
            for play, gain in plays
        ),
    )
