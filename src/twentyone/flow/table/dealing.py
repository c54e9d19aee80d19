"""The shoe and the round in play, saved at every step before it is shown."""

import random
from dataclasses import replace
from fractions import Fraction

from twentyone.coach.counting import ShoeCount
from twentyone.coach.decision import Decision, Position
from twentyone.flow.scene import Scene, SceneBuilder, Tray
from twentyone.game.cards import Cards
from twentyone.game.plays import Action
from twentyone.game.round import Round
from twentyone.game.rules import Rules
from twentyone.game.seats import Seat
from twentyone.record.record import Record
from twentyone.record.saved_round import SavedRound, TracedShoe
from twentyone.strategy.count import Count
from twentyone.strategy.player import Player
from twentyone.text.errors import TwentyoneError


class DealtRound:
    """A round that is in the record. A step that cannot be saved is taken back."""

    def __init__(self, record: Record, saved: SavedRound, game: Round, shoe: TracedShoe) -> None:
        self.saved, self.game, self.shoe = saved, game, shoe
        self._record = record
        self._scenes = SceneBuilder(saved.rules, saved.seats, saved.discards)

    def counted(self, count: Count) -> ShoeCount:
        return self._scenes.counted(count)

    def position(self, count: Count) -> Position:
        """The choice that is waiting, as the user of that count sees it."""
        view = self.game.view
        # The referee knows the bankroll at the deal. Another game may since have drawn on it.
        covered = frozenset(
            action
            for action in view.legal_actions
            if view.bet * view.played.cost(action, view.rules) <= self._record.bankroll
        )
        position = Position.of(view, self.game.unseen_cards)
        if count.red_sevens and view.unseen:
            position = replace(position, running=self.counted(count).running)
        still_asked = len(covered) > 1 or Action.HIT in covered
        return replace(position, legal=covered) if still_asked else position

    def act(self, action: Action, decision: Decision | None, others: Player) -> None:
        staked = self.game.staked
        try:
            self.game.act(action)
            self.play_on(others, staked, (action,), decision)
        except TwentyoneError:
            self.game, self.shoe = self.saved.replay()
            self._record.refresh()
            raise

    def play_on(
        self,
        others: Player,
        staked: Fraction,
        taken: tuple[Action, ...] = (),
        decision: Decision | None = None,
    ) -> None:
        """Lets the others act until the player's turn, and saves. `staked` is paid already."""
        game, actions = self.game, list(taken)
        while not (game.over or game.seats[game.turn].own):
            actions.append(Action(others(game.view)))
            game.act(actions[-1])
        saved = replace(self.saved, drawn=self.shoe.drawn, actions=(*self.saved.actions, *actions))
        self.saved = replace(
            saved, id=self._record.save(saved, game, game.staked - staked, decision)
        )

    def new_scenes(self, shown: Count | None) -> list[Scene]:
        """One for each event that has not had its scene."""
        game, scenes = self.game, []
        # The winnings are in the bankroll already, but must not show before the last card does.
        unpaid = self._record.bankroll - (game.staked + game.net if game.over else 0)
        for event in game.events[len(self._scenes.followed) :]:
            self._scenes.follow(event)
            scenes.append(self._scenes.scene(unpaid, shown))
        return [*scenes[:-1], self.scene(shown)]

    def scene(self, shown: Count | None) -> Scene:
        """The round as it stands."""
        return self._scenes.scene(self._record.bankroll, shown).as_in(self.game.view)


class ShoeInPlay:
    """`latest` is the round in play or the last one, and `rules` are those of the next.

    `shuffled` says that the cut card has come out since the last deal. `on_top` are the first
    cards to be dealt.
    """

    def __init__(self, rules: Rules, record: Record, seed: int | None, on_top: Cards) -> None:
        self.rules = rules
        self.latest: DealtRound | None = None
        self.shuffled = False
        self._record = record
        self._random = random.Random(seed)
        self._shoe = self._new_shoe(on_top)

    @property
    def in_play(self) -> DealtRound | None:
        return None if self.latest is None or self.latest.game.over else self.latest

    @property
    def tray(self) -> Tray | None:
        """Between rounds."""
        return Tray.of(self.rules, len(self._shoe.dealt))

    @property
    def is_new(self) -> bool:
        """Whether the next round begins a shoe. One that is shuffled every round is new once."""
        if self.in_play or self.rules.decks == "infinite" or self._shoe.dealt:
            return False
        return bool(self.rules.cut) or not self.latest or self.latest.saved.rules != self.rules

    def counted(self, count: Count) -> ShoeCount:
        if self.in_play:
            return self.in_play.counted(count)
        return ShoeCount.after(self._shoe.dealt, count, self.rules)

    def change_rules(self, rules: Rules) -> None:
        """Moves to a table with a new shoe, once any round in play is over."""
        if rules != self.rules:
            self.rules = rules
            if not self.in_play:
                self.change_shoe()

    def change_shoe(self) -> None:
        self.latest, self._shoe, self.shuffled = None, self._new_shoe(), False

    def resume(self) -> DealtRound | None:
        """Takes up a round that an earlier game left unfinished, if there is one."""
        saved = self._record.claim_open_round()
        self._record.refresh()
        return self._begin(DealtRound(self._record, saved, *saved.replay())) if saved else None

    def deal(self, seats: tuple[Seat, ...], others: Player) -> DealtRound:
        saved = SavedRound(self.rules, seats, self._record.bankroll, self._shoe.dealt)
        try:
            game = Round(self.rules, self._shoe, seats, bankroll=saved.bankroll, in_cents=True)
            dealt = DealtRound(self._record, saved, game, self._shoe)
            dealt.play_on(others, Fraction(0))
        except TwentyoneError:
            self._shoe = TracedShoe(self.rules, self._random.getrandbits(64), dealt=saved.discards)
            self._record.refresh()
            raise
        return self._begin(dealt)

    def clear(self, finished: DealtRound) -> None:
        """Readies the shoe now, so that the next bet is made on the shoe that it is dealt from."""
        self._shoe = finished.shoe if finished.saved.rules == self.rules else self._new_shoe()
        self.shuffled = self._shoe.prepare() and bool(self.rules.cut)

    def _begin(self, dealt: DealtRound) -> DealtRound:
        self.latest, self.shuffled = dealt, False
        return dealt

    def _new_shoe(self, on_top: Cards = ()) -> TracedShoe:
        return TracedShoe(self.rules, self._random.getrandbits(64), on_top=on_top)
