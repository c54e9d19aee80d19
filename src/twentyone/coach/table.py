"""A seat at a table: the shoe, the bankroll and the round in play, saved at every step."""

import math
import random
from dataclasses import replace
from fractions import Fraction

from twentyone.coach.decision import Decision, Position, Standard
from twentyone.coach.record import Record, UncoveredError
from twentyone.coach.saved_round import SavedRound, TracedShoe
from twentyone.coach.scene import Scene
from twentyone.game.cards import Cards, Composition
from twentyone.game.errors import IllegalActionError
from twentyone.game.events import HandSettled
from twentyone.game.plays import Action
from twentyone.game.round import Round
from twentyone.game.rules import Rules
from twentyone.game.view import HandView
from twentyone.report.figures import money
from twentyone.text.errors import InputError
from twentyone.text.numbers import Number, number, positive

MINIMUM_BET = Fraction(1)
FIRST_BET = Fraction(10)
BET_STEPS = (1, 2, 5, 10, 15, 20, 25, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000)


def read_money(name: str, value: Number) -> Fraction:
    """A bet or a bankroll: dollars and cents, and no less than the table's minimum."""
    if number(name, value) < MINIMUM_BET:
        raise InputError(f"{name} must be at least {money(MINIMUM_BET)}, not {str(value).strip()}")
    amount = positive(name, value)
    if (amount * 100).denominator != 1:
        raise InputError(f"{name} must be in dollars and cents, not {str(value).strip()}")
    return amount


def next_bet(bet: Fraction, step: int) -> Fraction:
    """The nearest usual bet above (`step` 1) or below (-1), if there is one."""
    beyond = (Fraction(usual) for usual in BET_STEPS[::step] if (usual - bet) * step > 0)
    return next(beyond, bet)


class Table:
    """Whatever moves the game on gives the scenes that led to `scene`, once it is saved.

    `shuffled` says that the shoe has been shuffled since the last round, and `opening` is what
    was unseen when the latest bet was made. `on_top` are the first cards to be dealt.
    """

    def __init__(
        self, rules: Rules, record: Record, seed: int | None = None, on_top: Cards = ()
    ) -> None:
        self.record = record
        self.rules = rules
        self.shuffled = False
        self._random = random.Random(seed)
        self._bet = record.last_bet() or FIRST_BET
        self._shoe = self._new_shoe(on_top)
        self._playing: tuple[Round, SavedRound] | None = None
        self._events_shown = 0
        self.opening = self._shoe.remaining
        self.scene = Scene(rules, record.bankroll, self.opening)

    @property
    def bankroll(self) -> Fraction:
        """The player's money, without what is on the table."""
        return self.record.bankroll

    @property
    def bet(self) -> Fraction:
        """The next bet: the last one, as far as the bankroll covers it."""
        covered = Fraction(math.floor(self.bankroll * 100), 100)
        return max(MINIMUM_BET, min(self._bet, covered))

    @property
    def broke(self) -> bool:
        return self._playing is None and self.bankroll < MINIMUM_BET

    @property
    def position(self) -> Position | None:
        """The choice that is waiting, if a round is in play."""
        if self._playing is None:
            return None
        game, _ = self._playing
        position = Position.of(game.view)
        # The referee knows the bankroll at the deal. Another game may since have drawn on it.
        free = position.legal - {Action.DOUBLE, Action.SPLIT}
        short = self.bankroll < game.bet and len(free) > 1
        return replace(position, legal=free) if short else position

    @property
    def unseen(self) -> Composition | None:
        return self._shoe.remaining if self._playing is None else self.scene.unseen

    def set_bet(self, amount: Number) -> None:
        bet = read_money("the bet", amount)
        if bet > self.bankroll:
            raise InputError(f"the bet must be at most your bankroll of {money(self.bankroll)}")
        self._bet = bet

    def step_bet(self, step: int) -> None:
        self._bet = next_bet(self.bet, step)

    def new_bankroll(self, amount: Fraction) -> None:
        self.record.new_bankroll(amount)
        self._bet = min(self._bet, FIRST_BET)
        self.scene = replace(self.scene, bankroll=amount)

    def change_rules(self, rules: Rules) -> None:
        """Moves to a table with a new shoe. A round in play ends by the rules it began with."""
        if rules != self.rules:
            self.rules = rules
            if self._playing is None:
                self._clear()
                self.scene = Scene(rules, self.bankroll, self.unseen)

    def resume(self) -> list[Scene]:
        """Takes up a round that an earlier game left unfinished, if there is one."""
        saved = None if self._playing else self.record.claim_open_round()
        if saved is None:
            self.record.refresh()
            return []
        self.opening = TracedShoe(saved.rules, dealt=saved.discards).remaining
        game, self._shoe = saved.replay()
        return self._begin(game, saved)

    def deal(self) -> list[Scene]:
        if self._playing is not None:
            raise IllegalActionError("cannot deal until this round is over")
        bet, bankroll = self.bet, self.bankroll
        saved = SavedRound(self.rules, bet, bankroll, self._shoe.dealt)
        self.opening = self._shoe.remaining
        game = Round(self.rules, self._shoe, bet, bankroll=bankroll)
        saved = replace(saved, drawn=self._shoe.drawn)
        try:
            saved = replace(saved, id=self.record.save(saved, game, bet))
        except UncoveredError:
            self._shoe = TracedShoe(self.rules, dealt=saved.discards)
            self.record.refresh()
            raise
        self._bet = bet
        return self._begin(game, saved)

    def act(
        self, action: Action, standard: Standard, *, hinted: bool = False
    ) -> tuple[Decision, list[Scene]]:
        if self._playing is None or (position := self.position) is None:
            raise IllegalActionError(f"cannot {action}: no round is in play")
        game, before = self._playing
        staked = game.staked
        game.act(action)
        turn = len(before.actions)
        decision = Decision(before.id or 0, turn, position, standard, action, game.bet, hinted)
        saved = replace(before, drawn=self._shoe.drawn, actions=(*before.actions, action))
        try:
            self.record.save(saved, game, game.staked - staked, decision)
        except UncoveredError:
            game, self._shoe = before.replay()
            self._playing = game, before
            self.record.refresh()
            raise
        return decision, self._advance(game, saved)

    def _begin(self, game: Round, saved: SavedRound) -> list[Scene]:
        empty = HandView((), 0, False, game.bet)
        self.scene = Scene(game.rules, self.bankroll, self.opening, game.bet, hands=(empty,))
        self.shuffled, self._events_shown = False, 0
        return self._advance(game, saved)

    def _advance(self, game: Round, saved: SavedRound) -> list[Scene]:
        # The winnings are in the bankroll already, but must not show before the last card does.
        unpaid = self.bankroll - (game.staked + game.net if game.over else 0)
        scenes = []
        for event in game.events[self._events_shown :]:
            bankroll = self.bankroll if isinstance(event, HandSettled) else unpaid
            self.scene = replace(self.scene.after(event), bankroll=bankroll)
            scenes.append(self.scene)
        self._events_shown += len(scenes)
        self._playing = None if game.over else (game, saved)
        if game.over:
            self._clear()
        return scenes

    def _clear(self) -> None:
        """Readies the shoe now, so that the next bet is made on the shoe that it is dealt from."""
        if self._shoe.rules != self.rules:
            self._shoe, self.shuffled = self._new_shoe(), False
        else:
            self.shuffled = self._shoe.prepare()

    def _new_shoe(self, on_top: Cards = ()) -> TracedShoe:
        return TracedShoe(self.rules, self._random.getrandbits(64), on_top=on_top)
