"""A strategy's EV, off the top of a shoe and through it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from twentyone.exact.analysis import chart_ev, optimal_ev
from twentyone.exact.basic import basic_chart
from twentyone.exact.cut_card import average_shoe
from twentyone.exact.dealing import shoe_left
from twentyone.exact.differences import CellCost, cell_costs
from twentyone.exact.suits import suits_left
from twentyone.exact.switch_edge import switch_ev
from twentyone.exact.switch_points import by_worths, played_columns
from twentyone.game.cards import Card, Composition
from twentyone.game.errors import RulesError
from twentyone.game.rules import FIELDS, Rules
from twentyone.strategy.chart import Chart
from twentyone.strategy.switching import Switching

_FEWER_ALTERNATIVES: dict[str, tuple[object, ...]] = {
    "decks": (1, 2, 4, 6, 8),
    "blackjack_pays": ("3:2", "6:5", "1:1"),
    "charlie": (None, 5, 6, 7),
    "max_cards": (None, 5),
    # These two do not touch one round that is played without insuring.
    "insurance": (),
    "penetration": (),
    # These make sense only together, so each is taken away but never added.
    "must_hit_under": (None,),
    **dict.fromkeys(
        ("five_card_trick", "hit_after_double", "hit_soft_21", "blackjack_after_split"), (False,)
    ),
    # These two make another game, for which a chart would not even have the right parts.
    "dealer_shows": (),
    "switch": (),
}


@dataclass(frozen=True)
class PlayedGame:
    """A game, a chart (`None` for `optimal`), and any cards that are `gone` from its shoe."""

    rules: Rules
    chart: Chart | None
    gone: tuple[Card, ...] = ()
    switching: Switching | None = None
    """With `None`, it switches by what its hands are worth from this very shoe."""
    like: "PlayedGame | None" = None
    """A game so like this one that the error of its `quick_ev` stands in for this one's."""

    @cached_property
    def ev(self) -> float:
        """Of the next round, for each of its first bets."""
        return self.quick_ev + self._partner_effect

    @cached_property
    def quick_ev(self) -> float:
        """The same, but that a switch is valued with each hand's partner left in the shoe."""
        return self._ev_from(self._shoe)

    @cached_property
    def shoe_ev(self) -> float:
        """Of a round on average, up to the cut card. With cards `gone`, it is still the next's."""
        return self._ev_from(self._average_shoe) + self._partner_effect

    def cell_costs(self, *, through_shoe: bool = False) -> list[CellCost]:
        """Where a chart departs from basic strategy, dearest first."""
        assert self.chart is not None
        shoe = self._average_shoe if through_shoe else self._shoe
        return cell_costs(self.rules, shoe, self.chart, suits_left(self.rules, self.gone))

    def other_rules(self) -> Iterator[tuple[str, object, Rules]]:
        """Each rule, each other value that is worth a comparison, and the game with that value."""
        for rule, field in FIELDS.items():
            if rule in ("decks", "pip_tens") and self.gone:  # They came out of this very shoe.
                continue
            for value in _FEWER_ALTERNATIVES.get(rule, field.offered):
                if value != getattr(self.rules, rule):
                    try:
                        other = replace(self.rules, **{rule: value})  # type: ignore[arg-type]
                    except RulesError:  # It clashes with another rule.
                        continue
                    yield rule, value, other

    @property
    def _shoe(self) -> Composition | None:
        return shoe_left(self.rules, self.gone)

    @property
    def _average_shoe(self) -> Composition | None:
        if self.gone:
            return self._shoe
        return average_shoe(self.rules, self.chart or basic_chart(self.rules))

    @cached_property
    def _partner_effect(self) -> float:
        if not self.rules.switch:
            return 0.0
        like, decks = self.like, self.rules.decks
        if like and like.rules.switch and like.rules.decks != "infinite" and decks != "infinite":
            # Two cards matter in proportion to their share of the shoe.
            return like._partner_effect * like.rules.decks / decks
        return self._ev_from(self._shoe, quick=False) - self.quick_ev

    def _ev_from(self, shoe: Composition | None, *, quick: bool = True) -> float:
        suits = suits_left(self.rules, self.gone)
        if self.rules.switch:
            columns = played_columns(self.rules, shoe, self.chart, suits)
            return switch_ev(columns, self.switching or by_worths(columns), quick=quick)
        if self.chart is None:
            return optimal_ev(self.rules, shoe, suits)
        return chart_ev(self.rules, shoe, self.chart, suits)
