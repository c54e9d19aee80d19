"""The game, line by line."""

from concurrent.futures import wait
from dataclasses import replace
from functools import partial

from twentyone.cli.dialogue import YES_OR_NO, Leaving, ask, chart_row, choices, read_action, warn
from twentyone.coach import wording
from twentyone.coach.counting import NumberQuestion
from twentyone.coach.decision import Appraisal
from twentyone.coach.narration import narrate, question, result
from twentyone.coach.scene import Scene
from twentyone.coach.sitting import Sitting
from twentyone.game.rules_file import read_rules
from twentyone.game.shorthand import PRESETS
from twentyone.report.felt import main_rules, other_rules
from twentyone.report.figures import money
from twentyone.text.errors import InputError

HELP = """\
Before a deal, type a bet, or press Enter to bet the same again.
In a round, type h, s, d, p or r to hit, stand, double, split or surrender,
and y or n for insurance. Enter skips a question about the count. At any time:
  ?             a hint
  rules NAME    change to a preset, shorthand or a file; rules alone lists the presets
  coach HOW     on or off, or what it judges by: basic, count or perfect
  count HOW     show, hide or ask
  q             leave"""


class PlainTable:
    """`patience` is how many seconds to wait for the coach; with `None`, as long as it takes."""

    def __init__(self, sitting: Sitting, patience: float | None) -> None:
        self._sitting = sitting
        self._table = sitting.table
        self._patience = patience
        self._said_warming_up = False

    def run(self) -> None:
        print(f"Blackjack. {wording.NO_REAL_MONEY}")
        self._tell_rules()
        print("Type help for the commands, or q to leave.")
        try:
            while True:
                self._round()
        except Leaving:
            self._tell_verdicts(0)

    def _round(self) -> None:
        print()
        scenes = self._table.resume()
        warn(self._sitting.take_warning())
        if scenes:
            print(f"Your unfinished round resumes, with a bet of {money(scenes[0].bet)}.")
            if scenes[0].rules != self._table.rules:
                print(f"It ends by the rules that it began with: {scenes[0].rules}.")
            self._tell(scenes)
        else:
            self._tell(self._take_bet())
            # Only now, since the first prompt must not wait for the solver.
            self._sitting.coach.warm_up(self._table.scene.rules)
        while self._table.position:
            self._tell_count()
            scenes = ask(self._question(), self._act)
            self._tell_verdicts(self._patience)
            self._tell(scenes)
        if len(self._table.scene.hands) > 1 or self._table.scene.insurance:
            print(f"In all: {result(self._table.scene.net)}.")
        if self._table.shuffled and self._table.rules.cut:
            print("The cut card is out, and the shoe is shuffled.")

    def _take_bet(self) -> list[Scene]:
        table = self._table
        for asked in self._sitting.questions():
            if not ask(asked.prompt, partial(self._answer, asked)):
                break
        scenes: list[Scene] = []
        while not scenes:
            if table.broke:
                offer = money(self._sitting.fresh_bankroll)
                print(f"You are broke. Take a new bankroll of {offer}?", end=" ")
                ask(f"{YES_OR_NO.capitalize()}?", self._buy)
            self._tell_count()
            prompt = f"Bankroll {money(table.bankroll)}. Your bet (Enter for {money(table.bet)}):"
            scenes = ask(prompt, self._bet)
        return scenes

    def _answer(self, asked: NumberQuestion, reply: str) -> bool:
        """Says whether the reply was an answer: an empty line or a command skips the question."""
        if not reply or self._command(reply):
            return False
        print(self._sitting.mark(asked, reply)[1])
        return True

    def _buy(self, reply: str) -> None:
        if reply.lower() in ("n", "no"):
            raise Leaving
        if reply.lower() not in ("y", "yes"):
            raise InputError("type y for a new bankroll, or n to leave")
        self._table.new_bankroll(self._sitting.fresh_bankroll)

    def _bet(self, reply: str) -> list[Scene]:
        if self._command(reply) or self._table.broke:
            return []
        amount = reply.lower().removeprefix("bet").removeprefix("deal").strip()
        if amount.isalpha():
            raise InputError("type a bet, or press Enter to bet the same again, or q to leave")
        if amount:
            self._table.set_bet(amount)
        return self._sitting.deal()

    def _question(self) -> str:
        position, scene = self._table.position, self._table.scene
        assert position
        on_offer = f"{choices(position.legal).capitalize()}?"
        if asked := question(position, scene.bet):
            return f"{asked} {on_offer}"
        hand = f"Hand {scene.active + 1}: " if len(scene.hands) > 1 else ""
        facing = f"{scene.worth(scene.active)} against {wording.card_name(position.view.dealer[0])}"
        return f"{hand}{facing.capitalize()}. {on_offer}"

    def _act(self, reply: str) -> list[Scene]:
        position = self._table.position
        assert position
        return [] if self._command(reply) else self._sitting.act(read_action(reply, position.legal))

    def _command(self, reply: str) -> bool:
        """Carries out a reply that is a command, and says whether it was."""
        sitting, settings = self._sitting, self._sitting.settings
        word, _, rest = reply.partition(" ")
        match word.lower():
            case "?" | "hint" if self._table.position:
                self._hint()
            case "?" | "help":
                print(HELP)
            case "rules":
                if rest:
                    sitting.change(replace(settings, rules=read_rules(rest)))
                self._tell_rules()
                if not rest:
                    print(f"Presets: {', '.join(PRESETS)}.")
            case "coach":
                sitting.change(settings := settings.coached(rest))
                print(wording.judging(settings.standard) if settings.coach else wording.COACH_OFF)
            case "count":
                sitting.change(settings.counted(rest))
                print(f"Count: {sitting.settings.counting}.")
            case _:
                return False
        return True

    def _hint(self) -> None:
        hint = self._sitting.hint()
        if not wait([hint], self._patience).done:
            print("The coach is warming up. Ask again in a moment.")
            return
        print(f"Hint: {wording.reason(hint.result(), self._table.scene.bet)}")
        self._tell_chart(hint.result())

    def _tell(self, scenes: list[Scene]) -> None:
        for line in filter(None, map(narrate, scenes)):
            print(line)
        warn(self._sitting.take_warning())

    def _tell_rules(self) -> None:
        rules, in_play = self._table.rules, self._table.position is not None
        later = " from the next round" if in_play and rules != self._table.scene.rules else ""
        print(f"Rules{later}: {rules}. {'. '.join(main_rules(rules) + other_rules(rules))}.")

    def _tell_count(self) -> None:
        rules = self._table.scene.rules if self._table.position else self._table.rules
        if line := self._sitting.count_line(rules, self._table.unseen):
            print(f"Count: {line}.")

    def _tell_verdicts(self, patience: float | None) -> None:
        coach = self._sitting.coach
        # Once the coach has been slow, play does not wait for it again until it has caught up.
        verdicts = coach.collect(patience if coach.speaks and not self._said_warming_up else 0)
        if not coach.speaks:
            return
        for verdict in verdicts:
            if verdict.mistake:
                print("Coach:", *wording.remark(verdict))
                self._tell_chart(verdict.appraisal)
        if coach.behind and patience and not self._said_warming_up:
            print(wording.WARMING_UP)
        self._said_warming_up = coach.behind

    def _tell_chart(self, appraisal: Appraisal) -> None:
        if row := chart_row(appraisal):
            print(row)
