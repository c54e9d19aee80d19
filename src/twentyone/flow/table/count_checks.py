"""When a counter is asked for the count, and the check of each bet against the ramp."""

import random
from dataclasses import replace
from fractions import Fraction

from twentyone.coach.counting import BetCheck, Conduct, CountMark, CountQuestion, check_bet
from twentyone.flow.settings import Settings
from twentyone.flow.stake import MINIMUM_BET
from twentyone.flow.table.dealing import ShoeInPlay
from twentyone.strategy.cover import Cover
from twentyone.strategy.wonging import Wonging

ROUNDS_BETWEEN_QUESTIONS = (3, 7)


class CountChecks:
    def __init__(self, dealing: ShoeInPlay, seed: int | None) -> None:
        self._dealing = dealing
        self._random = random.Random(seed)
        self._rounds_to_go = self._random.randint(*ROUNDS_BETWEEN_QUESTIONS)
        self._questions: list[CountQuestion] = []
        self._so_far = Conduct()

    @property
    def question(self) -> CountQuestion | None:
        return self._questions[0] if self._questions else None

    def after_round(self, net: Fraction, settings: Settings) -> None:
        """A question that falls due on a new shoe waits until there is something to count."""
        self._so_far = replace(self._so_far, last_net=net)
        self._rounds_to_go -= 1
        tray = self._dealing.tray
        if settings.counting == "ask" and self._rounds_to_go <= 0 and tray and tray.discards:
            self._rounds_to_go = self._random.randint(*ROUNDS_BETWEEN_QUESTIONS)
            self._questions = self._dealing.counted(settings.target.count).questions()

    def mark(self, reply: str) -> CountMark:
        marked = self._questions[0].mark(reply)
        del self._questions[0]
        return marked

    def skip(self) -> None:
        self._questions = []

    def check(
        self, bets: tuple[Fraction, ...], most: Fraction, settings: Settings
    ) -> BetCheck | None:
        """With no `bets`, the player leaves the shoe. `most` is what one hand can be given."""
        if settings.bets is None:
            return None
        tray = self._dealing.tray
        so_far = self._so_far if tray and tray.discards else Conduct()
        conduct = replace(
            so_far, wonging=settings.condition(Wonging), cover=settings.condition(Cover)
        )
        counted = self._dealing.counted(settings.target.count)
        check = check_bet(
            counted, settings.bets, settings.money_per_unit, bets, (MINIMUM_BET, most), conduct
        )
        seated = conduct.seated or conduct.wonging.next(False, check.count) == "play"
        self._so_far = Conduct(
            seated=seated, last_bet=bets[0] if bets and check.wanted_bet else Fraction(0)
        )
        return check
