"""The game, line by line."""

from collections.abc import Iterable
from concurrent.futures import wait
from functools import partial

from twentyone.cli.dialogue import YES_OR_NO, Leaving, ask, choices, read_action, warn
from twentyone.coach.counting import BetCheck, CountMark
from twentyone.coach.decision import SideBetVerdict, Verdict
from twentyone.flow.prompts import (
    AskBet,
    AskBuyIn,
    AskCount,
    AskPlay,
    BuyIn,
    Change,
    CountReply,
    Deal,
    Hint,
    LeaveShoe,
    Notice,
    Place,
    Prompt,
    Reply,
    Skip,
    Update,
    WantHint,
)
from twentyone.flow.scene import Scene
from twentyone.flow.settings import Settings
from twentyone.flow.stake import MOST_SPOTS, read_side_stakes
from twentyone.flow.table.table import Table
from twentyone.game.presets import PRESETS
from twentyone.game.rules_file import read_rules
from twentyone.game.seats import MAX_SEATS
from twentyone.game.side_bets import KINDS
from twentyone.strategy.wonging import Wonging
from twentyone.text.errors import InputError
from twentyone.words import coaching, narration
from twentyone.words.counting import count_line, ramp_line
from twentyone.words.felt import rules_line
from twentyone.words.figures import money
from twentyone.words.settings import CONTROLS, LABELS

HELP = f"""\
Before a deal, type a bet (25; for two spots 2x25 or 25+10), or press Enter for the same again.
In a round, type h, s, d, p or r to hit, stand, double, split or surrender,
y or n for insurance, and w or k to switch or keep. In Switch a spot is two hands,
each with your bet. Enter skips a question about the count. At any time:
  ?             a hint
  rules NAME    change to a preset, shorthand or a file; rules alone lists the presets
  coach HOW     on or off, or what it judges by: simple, basic, count or perfect
  count HOW     show, hide or ask
  spots N       play 1 to {MOST_SPOTS} spots
  players N     seat 0 to {MAX_SEATS - 1} others
  side BET      add a side bet, such as 21+3=5, or take them all off with none
                the casino's own pays may follow (21+3=5 flush=9), or the word usual
  bets RAMP     check each bet against a ramp, such as 0:1,2:4,4:8, or none
  plan NAME     practise a saved plan, or none; plan alone lists them
  shoe          go to a new shoe
  q             leave"""


class PlainTable:
    """`patience` is how many seconds to wait for the coach; with `None`, as long as it takes."""

    def __init__(self, table: Table, patience: float | None) -> None:
        self._table = table
        self._patience = patience
        self._said_warming_up = False

    def run(self) -> None:
        print(f"Blackjack. {coaching.NO_REAL_MONEY}")
        print(_game(self._table.prompt().settings))
        print("Type help for the commands, or q to leave.\n")
        self._tell(self._table.news())
        try:
            while True:
                prompt = self._table.prompt()
                if prompt.count and isinstance(prompt.ask, AskBet | AskPlay):
                    print(f"Count: {count_line(prompt.count)}.")
                ask(_question(prompt), partial(self._take, prompt))
        except Leaving:
            self._tell(self._table.news())

    def _take(self, prompt: Prompt, typed: str) -> None:
        if self._command(prompt, typed):
            return
        reply = _reply(prompt, typed)
        if isinstance(reply, Deal):
            wait(self._table.awaited_by_others(), self._patience)
        updates = self._table.answer(reply)
        # Once the coach has been slow, play does not wait for it again until it has caught up.
        waits = prompt.settings.coach and not self._said_warming_up
        late = self._table.news(self._patience if waits else 0)
        self._tell([*late, *updates] if isinstance(prompt.ask, AskPlay) else [*updates, *late])
        behind = prompt.settings.coach and self._table.prompt().coach.behind
        if behind and not self._said_warming_up:
            print(coaching.warming_up(prompt.settings.target))
        self._said_warming_up = behind

    def _command(self, prompt: Prompt, typed: str) -> bool:
        """Carries out a reply that is a command, and says whether it was."""
        settings, (word, _, rest) = prompt.settings, typed.partition(" ")
        match word.lower():
            case "?" | "hint" if isinstance(prompt.ask, AskPlay):
                self._hint()
            case "?" | "help":
                print(HELP)
            case "rules" if not rest:
                print(
                    rules_line("Rules", settings.rules),
                    f"Presets: {', '.join(PRESETS)}.",
                    sep="\n",
                )
            case "rules":
                rules = read_rules(rest)
                later = isinstance(prompt.ask, AskPlay) and rules != prompt.scene.rules
                said = rules_line("Rules from the next round" if later else "Rules", rules)
                self._answer(Change(settings.changed(rules=rules)), said)
            case "coach":
                settings = settings.changed(coach=rest or "on")
                self._answer(Change(settings), coaching.judging(settings))
            case "count":
                settings = settings.changed(counting=rest or "show")
                how = CONTROLS["counting"].choices[settings.counting].lower()
                self._answer(Change(settings), f"{LABELS['counting']} {how}.")
            case "players":
                settings = settings.changed(players=rest)
                room = prompt.stake.room_for_others(settings.rules)
                full = f", as there is room: now {room}" if room < settings.players else ""
                self._answer(Change(settings), f"Other players: {settings.players}{full}.")
            case "bets":
                settings = settings.changed(bets=rest)
                ramp = (
                    ramp_line(settings.bets, settings.money_per_unit) if settings.bets else "none"
                )
                self._answer(Change(settings), f"Ramp: {ramp}.")
            case "plan" if not rest:
                print(f"Plans: {', '.join(plan.name for plan in self._table.plans()) or 'none'}.")
            case "plan":
                settings = settings.changed(plan=self._table.plan_named(rest))
                self._answer(Change(settings), _game(settings))
            case "shoe":
                self._tell(self._table.answer(LeaveShoe()))
            case "spots":
                self._place(Place(spots=rest))
            case "side" if not rest:
                fitting = (name for name, kind in KINDS.items() if kind.fits(settings.rules))
                print(f"Side bets: {', '.join(fitting)}.")
            case "side":
                new = read_side_stakes([rest])
                self._place(Place(side_bets=new and prompt.stake.with_side_bet(*new)))
            case _:
                return False
        return True

    def _answer(self, reply: Reply, said: str) -> None:
        updates = self._table.answer(reply)
        print(said)
        self._tell(updates)

    def _place(self, place: Place) -> None:
        self._tell(self._table.answer(place))
        print(f"Next bet: {narration.stake_words(self._table.prompt().stake)}.")

    def _hint(self) -> None:
        updates = [*self._table.answer(WantHint()), *self._table.news(self._patience)]
        self._tell(updates)
        if not any(isinstance(update, Hint) for update in updates):
            print("The coach is warming up. Ask again in a moment.")

    def _tell(self, updates: Iterable[Update]) -> None:
        over = False
        for update in updates:
            if isinstance(update, Notice) and update.kind in ("unsaved", "unpriced"):
                warn(update.detail)
            elif lines := [line for line in self._lines(update) if line]:
                print(*lines, sep="\n")
            over |= isinstance(update, Scene) and update.over
        if over:
            print()

    def _lines(self, update: Update) -> list[str | None]:
        if isinstance(update, Scene):
            return [narration.narrate(update), narration.in_all(update)]
        remark = coaching.remark(update)
        assert remark
        said = " ".join(filter(None, remark[1:]))
        match update:
            case Hint(evaluation):
                return [f"Hint: {remark.figures} {remark.reason}", coaching.chart_row(evaluation)]
            case Verdict(evaluation=evaluation, mistake=True):
                return [f"Coach: {said}", coaching.chart_row(evaluation)]
            case SideBetVerdict() | BetCheck(correct=False) | BetCheck(bets=()):
                return [f"Coach: {said}"]
            case Notice("resumed"):
                return [narration.resumed(self._table.prompt())]
            case Notice("warming"):
                return []
            case CountMark() | Notice():
                return [said]
        return []


def _game(settings: Settings) -> str:
    lines = [rules_line("Rules", settings.rules)]
    if plan := coaching.plan_remark(settings):
        leaving = settings.condition(Wonging).leaves_shoes
        lines += [
            f"{plan.headline} {plan.figures}",
            "Type shoe to find a new shoe." if leaving else "",
        ]
    return "\n".join(filter(None, lines))


def _question(prompt: Prompt) -> str:
    asked = narration.question(prompt)
    match prompt.ask:
        case AskPlay() as play:
            facing = narration.facing(prompt, play)
            if asked and play.kind != "doubled" and len(prompt.scene.own_seats) == 1:
                facing = ""
            on_offer = f"{choices(play.position.legal, play.position).capitalize()}?"
            asked = None if play.kind == "doubled" else asked
            return " ".join(filter(None, [facing, narration.ruled_out(prompt), asked, on_offer]))
        case AskBuyIn():
            return f"{asked} {YES_OR_NO.capitalize()}?"
    stake = narration.stake_words(prompt.stake)
    return asked or f"Bankroll {money(prompt.bankroll)}. Your bet (Enter for {stake}):"


def _reply(prompt: Prompt, typed: str) -> Reply:
    match prompt.ask:
        case AskPlay(position):
            return read_action(typed, position.legal, position)
        case AskCount():
            return CountReply(typed) if typed else Skip()
        case AskBuyIn() if typed.lower() in ("n", "no"):
            raise Leaving
        case AskBuyIn() if typed.lower() in ("y", "yes"):
            return BuyIn()
        case AskBuyIn():
            raise InputError("type y for a new bankroll, or n to leave")
    amount = typed.lower().removeprefix("bet").removeprefix("deal").strip()
    if amount.isalpha():
        raise InputError("type a bet, or press Enter to bet the same again, or q to leave")
    spots, _, each = amount.replace("×", "x").rpartition("x")
    return Deal(each.strip() if amount else None, spots.strip() or None)
