"""Exact answers for `twentyone/Casino-v0`, off the top of the shoe."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import fsum
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from twentyone.api.edge import edge
from twentyone.game import plays
from twentyone.game.cards import ACE
from twentyone.game.hand import Hand
from twentyone.game.payout import Played
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.rules_file import RulesLike, read_rules
from twentyone.game.shown import Shown
from twentyone.gym.actions import ACTIONS, action_mask, played_as, read_bets
from twentyone.gym.observation import Observation, Observer, Phase
from twentyone.gym.text_env import check_action
from twentyone.strategy.count import Count, read_count
from twentyone.text.errors import InputError, quoted
from twentyone.text.numbers import Number
from twentyone.text.typed import truth

if TYPE_CHECKING:
    from twentyone.exact.dealing import Dealing

CasinoPolicy = Callable[[Observation, NDArray[np.bool_]], SupportsIndex]
"""From an observation and its action mask to an action."""

_SURRENDER_OR_NOT = frozenset({Action.SURRENDER, Action.DECLINE})
_INSURE_OR_NOT = frozenset({Action.INSURE, Action.DECLINE})


def casino_value(
    policy: CasinoPolicy,
    rules: RulesLike = None,
    *,
    bets: Iterable[Number] | None = None,
    count: Count | str | None = None,
    unseen: bool = False,
) -> float:
    """The mean reward of `policy` in a round off the top of the shoe.

    The options are the environment's. With `count` or `unseen`, the policy is shown a new shoe's
    throughout. The figure is exact for a policy that plays a hand the same way whatever `hands`,
    `waiting` and `insured` are, and that splits again whenever it may. Any other gets a warning
    that names the hand, and is valued as if it did. Switch is refused.
    """
    from twentyone.exact.analysis import share_of_ev

    game, amounts = read_rules(rules), read_bets(bets)
    if game.switch:
        raise InputError("a policy has no exact value with `switch`: take its mean reward instead")
    if not callable(policy):
        raise InputError(f"a policy is a function of observation and mask, not {quoted(policy)}")
    system = None if count is None else read_count(count).for_rules(game)
    agent = _Agent(policy, Observer(game, system, truth("unseen", unseen), len(amounts)))
    insurance = agent.insurance_ev()
    ev = fsum(
        share * share_of_ev(dealing, _Against(agent, dealing.up))
        for dealing, share in _in_each_order(game)
    )
    if agent.unsteady_hand:
        warnings.warn(
            f"the figure is not exact: the policy's play for {agent.unsteady_hand} depends on its "
            "other hands or its insurance, and it is valued by one of those plays",
            stacklevel=2,
        )
    return (amounts[agent.bet] if amounts else 1) * (ev + insurance)


def casino_regret(
    policy: CasinoPolicy,
    rules: RulesLike = None,
    *,
    bets: Iterable[Number] | None = None,
    count: Count | str | None = None,
    unseen: bool = False,
) -> float:
    """What `policy` gives up in such a round, against the best bet and `optimal` play."""
    game, amounts = read_rules(rules), read_bets(bets)
    value = casino_value(policy, game, bets=amounts or None, count=count, unseen=unseen)
    ev = edge(game, "optimal").ev
    return max(bet * ev for bet in amounts or (1,)) - value


def _in_each_order(rules: Rules) -> Iterator[tuple["Dealing", float]]:
    """The solver takes `5 A` for `A 5`, and a policy may not. Each has a share of their chance."""
    from twentyone.exact.analysis import dealings, full_shoe
    from twentyone.exact.dealing import Dealing

    shoe = full_shoe(rules)
    for solved in dealings(rules, shoe):
        orders = [up for up, alike in solved.tables.solved_as.items() if alike == solved.up]
        yield from ((Dealing(rules, shoe, up), 1 / len(orders)) for up in orders)


class _Against(NamedTuple):
    """The solver asks a chart about a column, and a policy sees the very cards."""

    agent: "_Agent"
    up: Shown

    def choose(self, played: Played, up: Shown, legal: frozenset[Action], rules: Rules) -> Action:
        return self.agent.choose(played, self.up, legal, rules)


class _Agent:
    """A policy, asked about hands as the solver asks a chart."""

    def __init__(self, policy: CasinoPolicy, observer: Observer) -> None:
        self._policy, self._observer, self._rules = policy, observer, observer.rules
        rules = self._rules
        observer.space()  # It refuses what an infinite deck cannot show.
        shoe = None if rules.decks == "infinite" else rules.shoe_without()
        self._shoe = observer.of_shoe(shoe, lambda: Counter(rules.deck * rules.finite_decks("")))
        self._insured = {False}
        self.unsteady_hand = ""
        self.bet = 0
        if observer.bets:
            self.bet = self._ask(observer.before_the_deal(), None) - len(ACTIONS)

    def insurance_ev(self) -> float:
        """What its insurance adds to a round."""
        from twentyone.exact.analysis import first_hands

        offers = [
            (
                share * chance * dealing.insurance_ev(first.hand.values),
                self._play(first, dealing.up, Phase.INSURANCE, _INSURE_OR_NOT),
            )
            for dealing, share in _in_each_order(self._rules)
            if plays.offers_insurance(dealing.up, self._rules)
            for first, legal, chance in first_hands(dealing)
            if not self._surrenders_early(first, dealing.up, frozenset(legal))
        ]
        self._insured = {answer is Action.INSURE for _, answer in offers} or {False}
        return fsum(ev for ev, answer in offers if answer is Action.INSURE)

    def choose(self, played: Played, up: Shown, legal: frozenset[Action], rules: Rules) -> Action:
        if self._surrenders_early(played, up, legal):
            return Action.SURRENDER
        if not played.doubles and plays.asks_early_surrender(up, rules):
            legal -= {Action.SURRENDER}
        if legal == plays.ONLY_STAND:
            return Action.STAND
        answers = [
            self._play(played, up, Phase.PLAY, legal, hands, waiting, insured)
            for hands, waiting in self._seatings(played.hand, legal)
            for insured in sorted(self._insured if up.upcard == ACE else {False})
        ]
        if len(set(answers)) > 1 or (answers[0] is Action.SPLIT and self._stops(played, up)):
            self.unsteady_hand = (
                self.unsteady_hand or f"{played.hand} against {str(up) or 'no card'}"
            )
        return answers[0]

    def _seatings(self, hand: Hand, legal: frozenset[Action]) -> list[tuple[int, int]]:
        """The numbers of hands, and of hands waiting, with which it can have these plays."""
        if not hand.from_split:
            return [(1, 0)]
        may_split = Action.SPLIT in legal
        return [
            (hands, waiting)
            for hands in range(2, self._rules.max_hands + 1)
            if plays.can_split(hand, self._rules, hands) == may_split
            for waiting in reversed(range(hands))
        ] or [(2, 1)]

    def _stops(self, pair: Played, up: Shown) -> bool:
        """Whether it ever keeps a pair that it has split, and may split again."""
        rules = self._rules
        for one, insured in product(
            pair.split(rules), self._insured if up.upcard == ACE else {False}
        ):
            again = one._replace(hand=one.hand.plus(one.hand.values[0]))
            legal = plays.legal_plays(again.hand, up, rules, 2)
            if Action.SPLIT in legal and any(
                self._play(again, up, Phase.PLAY, legal, hands, waiting, insured) != Action.SPLIT
                for hands, waiting in self._seatings(again.hand, legal)
            ):
                return True
        return False

    def _surrenders_early(self, played: Played, up: Shown, legal: frozenset[Action]) -> bool:
        asked = Action.SURRENDER in legal and plays.asks_early_surrender(up, self._rules)
        if played.doubles or not asked:
            return False
        return self._play(played, up, Phase.EARLY_SURRENDER, _SURRENDER_OR_NOT) is Action.SURRENDER

    def _play(
        self,
        played: Played,
        up: Shown,
        phase: Phase,
        legal: frozenset[Action],
        hands: int = 1,
        waiting: int = 0,
        insured: bool = False,
    ) -> Action:
        seen = self._observer.of_hand(played, up, phase, hands, waiting, insured, self.bet)
        return ACTIONS[self._ask(seen, legal)]

    def _ask(self, seen: Observation, legal: frozenset[Action] | None) -> int:
        mask = action_mask(legal, self._observer.bets)
        action = self._policy(seen | self._shoe, mask.copy())
        if not (isinstance(action, int) and 0 <= action < len(mask)):
            check_action(action, Discrete(len(mask)))
        return played_as(int(action), mask)
