"""The drills in words: their names, their questions, and what is said of an answer."""

from fractions import Fraction
from typing import NamedTuple

from twentyone.coach.counting import CountMark, CountQuestion
from twentyone.coach.decision import INSURANCE, SWITCH, Evaluation, Position
from twentyone.coach.flashcards import HandKind
from twentyone.coach.shoe_questions import (
    EXAMPLE_RAMP,
    BetMark,
    BetQuestion,
    Sighting,
    TrayMark,
    TrayQuestion,
)
from twentyone.flow.drills.prompts import (
    CHART_DRILLS,
    EXAMPLE_BET,
    Drill,
    DrillPrompt,
    DrillQuestion,
    DrillScore,
    DrillSummary,
    Focus,
    HandMark,
    HandQuestion,
    KindProgress,
    Mark,
)
from twentyone.game.cards import ACE, SPADES, VALUES, Composition, symbol
from twentyone.game.payout import suit_matters
from twentyone.game.plays import Action, legal_plays
from twentyone.game.shown import Shown
from twentyone.strategy.rows import ROW_NAMED
from twentyone.words import coaching, counting, past_play
from twentyone.words.coaching import Remark
from twentyone.words.counting import bet_name, ramp_line
from twentyone.words.figures import counted, signed_count
from twentyone.words.hand_words import (
    card_name,
    deed,
    rank_name,
    shown_name,
    situation,
    two_hands,
    value_name,
)

FINISHED = "No missed plays are left."
WAITING = "Working out the plays. The first time takes longest."


class DrillName(NamedTuple):
    title: str
    line: str


DRILLS: dict[Drill, DrillName] = {
    "basic": DrillName("Basic strategy", "The whole chart. The hands that you miss come up most."),
    "hard": DrillName("Hard totals", "Hands with no ace to fall back on."),
    "soft": DrillName("Soft totals", "Hands with an ace that counts as 11."),
    "pairs": DrillName("Pairs", "When to split, and when not to."),
    "long": DrillName("Three cards or more", "What to do once you have drawn."),
    "doubled": DrillName("After a double", "What to do with a hand once it is doubled."),
    "free": DrillName("Free hands", "Hands that the house has paid for, which play more boldly."),
    "switch": DrillName("Switching", "When to trade the second cards of your two hands."),
    "count": DrillName("Keeping the count", "Add up the cards, one at a time, on through a shoe."),
    "table": DrillName("A full table", "Count a whole round at every seat, as it is dealt."),
    "tray": DrillName("Judging the tray", "Tell from the discards how many decks are left."),
    "true-count": DrillName("True count", "Divide the running count by the decks that are left."),
    "bets": DrillName("Bets by count", "Go from the count to the bet that your ramp asks for."),
    "indices": DrillName("Index plays", "The plays that change with the count."),
}
KINDS: dict[HandKind, str] = {
    "hard": "Hard totals",
    "soft": "Soft totals",
    "pair": "Pairs",
    "long": "Three cards or more",
    "doubled": "After a double",
    "free": "Free hands",
    "split": "After a split",
    "insurance": "Insurance",
    "switch": "Switching",
}
_QUARTERS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}
_STEPS = {Fraction(1, 4): "quarter", Fraction(1, 2): "half", Fraction(1): "whole"}


def title(prompt: DrillPrompt) -> str:
    if habit := prompt.habit:
        return f"Your habit: {cell_name(habit.cell, habit.up)}"
    name = DRILLS[prompt.drill].title if prompt.drill else "Drills"
    return f"{name}: missed plays" if prompt.missed else name


def cell_name(cell: str, up: Shown) -> str:
    """Such as "hard 16 against a 10" or "a pair of 8s against an ace"."""
    if cell == INSURANCE:
        return cell
    row = ROW_NAMED.get(cell)
    if row and row.kind == "pair":
        pair = f"pair {symbol(row.number)}"
        cell = cell.replace(pair, f"pair of {rank_name(symbol(row.number))}s")
    cell = "switching" if cell == SWITCH else cell
    return f"{cell} against {shown_name(up)}" if up.values else cell


def briefing(prompt: DrillPrompt) -> list[str]:
    """What the player needs to know for the drill under way."""
    settings, drill = prompt.settings, prompt.drill
    lines = _habit_lines(prompt.habit) if prompt.habit else []
    if prompt.missed:
        lines = ["Only the plays that you last got wrong, until each is right."]
    if drill is None or drill in (*CHART_DRILLS, "tray"):
        return lines or ([DRILLS[drill].line] if drill else [])
    count = settings.target.count.for_rules(settings.rules)
    if drill == "bets":
        whose = "Your ramp" if settings.bets else "A sample ramp, until you give your own"
        whose = f"Your plan, {settings.plan.name}" if settings.plan else whose
        lines.append(
            f"{whose}: {ramp_line(settings.bets or EXAMPLE_RAMP, settings.money_per_unit)}."
        )
    else:
        lines.append(counting.tags_line(count))
    start = count.start(settings.rules.finite_decks("counting"))
    if start or drill in ("count", "table"):
        lines.append(f"After each shuffle, the count starts at {signed_count(start)}.")
    if drill == "indices" and settings.plan:
        lines.insert(0, f"The indices of your plan, {settings.plan.name}.")
    if drill == "indices" and settings.target.indices is None:
        lines.append("The indices are worked out for these rules.")
    if drill in ("bets", "indices") and not count.by_true:
        lines.append("Go by the running count.")
    return lines


def decks(amount: Fraction) -> str:
    """Such as "2½"."""
    whole, part = divmod(amount, 1)
    if amount < 0 or part not in _QUARTERS:
        return f"{float(amount):.3g}"
    return f"{whole or ''}{_QUARTERS[part]}"


def preamble(sighting: Sighting) -> str:
    opening = "A new shoe: the count starts at" if sighting.new_shoe else "Count on from"
    return f"{opening} {signed_count(sighting.start)}."


def unseen_line(unseen: Composition) -> str:
    """Such as "Unseen: A × 7, 2 × 9, ..., 10 × 31."."""
    return f"Unseen: {', '.join(f'{value_name(v)} × {unseen[v - ACE]}' for v in VALUES)}."


def question(asked: DrillQuestion) -> str:
    match asked:
        case HandQuestion():
            return coaching.sentence(_hand_question(asked))
        case Sighting():
            return counting.count_question(asked.question)
        case CountQuestion():
            return counting.count_question(asked)
        case TrayQuestion():
            shoe = counted(asked.size // asked.deck_size, "deck")
            return f"Of {shoe}, how many are left, to the nearest {_STEPS[asked.step]}?"
    known = asked.counted
    facts = [f"Running count {signed_count(known.running)}"]
    if known.count.by_true:
        aces = f" and {counted(known.unseen_aces, 'ace')}" if known.count.ace_points else ""
        facts.append(f"{_in_decks(asked.decks)}{aces} left")
    return f"{', '.join(facts)}. Your bet?"


def bare_question(asked: CountQuestion | BetQuestion) -> str:
    """For a screen that shows the figures themselves."""
    if isinstance(asked, BetQuestion):
        return "What do you bet?"
    return f"What is the true count, {counting.ROUNDINGS[asked.count.count_rounding]}?"


def remark(mark: Mark) -> Remark:
    match mark:
        case HandMark():
            return _hand_remark(mark)
        case CountMark():
            given, working = signed_count(mark.given), counting.working(mark.question)
        case TrayMark():
            given, working = decks(mark.given), _tray_working(mark.question)
        case BetMark():
            given, working = (
                bet_name(mark.check.bets[0], len(mark.check.bets)),
                _bet_working(mark.question),
            )
    return (
        Remark("right", "Right.", working)
        if mark.correct
        else Remark("wrong", f"Not {given}.", working)
    )


def by_the_chart(evaluation: Evaluation) -> bool:
    return evaluation.count is None and evaluation.basis != "perfect"


def chart_row(evaluation: Evaluation) -> list[tuple[Shown, Action]]:
    """What the chart does with this very hand in each column, if the chart was the judge."""
    position, columns = evaluation.position, evaluation.chart.columns
    if not (position.charted and by_the_chart(evaluation) and columns[1:]):
        return []
    played, rules, set_aside = position.played, position.rules, _set_aside(position)

    def play(up: Shown) -> Action:
        legal = legal_plays(position.hand, up, rules, position.hands, position.doubles)
        return evaluation.chart.choose(played, up, legal - set_aside, rules)

    return [(up, play(up)) for up in columns]


def tally(score: DrillScore) -> str:
    streak = f", {score.streak:,} in a row" if score.streak > 1 else ""
    return f"{score.right:,} right of {score.asked:,}{streak}" if score.asked else ""


def progress_line(progress: KindProgress) -> str:
    missed = f", {progress.missed:,} missed" if progress.missed else ""
    return f"{KINDS[progress.kind]}: {progress.known:,} of {progress.plays:,} known{missed}"


def farewell(summary: DrillSummary) -> list[str]:
    score = summary.score
    lines = [f"You got {score.right:,} right of {score.asked:,}."]
    lessons = (
        coaching.lesson(mark.evaluation, mark.action, EXAMPLE_BET) for mark in summary.dearest
    )
    lines += coaching.dearest(lessons)
    if summary.progress and score.asked:
        lines += ["Progress:", *(f"  {progress_line(kind)}" for kind in summary.progress)]
    return lines


def hand_read_out(asked: HandQuestion) -> str:
    """The question, for a player who cannot see the cards."""
    *first, last = map(card_name, asked.cards)
    held = f"{', '.join(first)} and {last}"
    if asked.partner:
        held += f", and then {' and '.join(map(card_name, asked.partner))}"
    shown = [card_name(card) for card in asked.dealer if card]
    dealer = f", and the dealer has {' and '.join(shown)}" if shown[1:] else ""
    return f"You have {held}{dealer}: {_hand_question(asked)}"


def _hand_question(asked: HandQuestion) -> str:
    position = asked.play.position
    facts = [situation(position)]
    if len(asked.cards) > 2 and (position.row.cards or not position.doubles):
        facts.append(f"with {len(asked.cards)} cards")
    if position.hand.from_split and not position.free:
        facts.append("after a split")
    if position.doubles > 1:
        facts.append(f"doubled {position.doubles} times")
    if len(asked.cards + asked.partner) == 2 and suit_matters(position.hand, position.rules):
        facts.append({"": "in mixed suits", SPADES: "in spades"}.get(position.suit, "suited"))
    if asked.count is not None:
        facts.append(f"at a count of {signed_count(asked.count)}")
    if asked.unseen:
        facts.append(f"with {counted(sum(asked.unseen), 'card')} unseen")
    text = f"{', '.join(facts)}."
    if position.about_switch:
        return f"{text} Switch to {two_hands(position, Action.SWITCH)}?"
    if Action.DECLINE in position.legal:
        return f"{text} {'Insurance?' if position.about_insurance else 'Early surrender?'}"
    return " ".join(
        [text, *(f"{play.capitalize()} is not on offer." for play in sorted(_set_aside(position)))]
    )


def _set_aside(position: Position) -> frozenset[Action]:
    """Plays that the rules allow, but the question or the player's money does not."""
    facing = position.hand, position.up, position.rules, position.hands, position.doubles
    return legal_plays(*facing) - position.plays


def _habit_lines(habit: Focus) -> list[str]:
    share = "Half of the hands are this one. The rest look like it, and may play otherwise."
    if habit.cell == SWITCH:
        share = "Some deals are to be switched, and some kept."
    if not habit.advice:
        return [share]
    latest = habit.mistakes[0]
    lines = [
        f"{past_play.habit_name(latest)} cost you. {past_play.better(latest, habit.advice)}",
        share,
    ]
    if latest.target.basis == "perfect":
        lines.append("Your own go by the cards that were unseen then, and the rest by the chart.")
    if latest.target.basis == "simple":
        lines.append("All go by the simple strategy.")
    return lines


def _hand_remark(mark: HandMark) -> Remark:
    evaluation, action = mark.evaluation, mark.action
    position = evaluation.position
    if action is not evaluation.best or coaching.exception(evaluation):
        return coaching.play_remark(evaluation, action, EXAMPLE_BET)
    said = coaching.figures(evaluation, EXAMPLE_BET), coaching.reason(evaluation)
    return Remark("right", f"{deed(position, action)} is right.", *said)


def _in_decks(amount: Fraction) -> str:
    return f"{decks(amount)} deck{'s' if amount > 1 else ''}"


def _tray_working(tray: TrayQuestion) -> str:
    out = Fraction(tray.size, tray.deck_size) - tray.nearest
    return (
        f"The tray holds {counted(tray.discards, 'card')}, or about {_in_decks(out)}. "
        f"That leaves {decks(tray.nearest)}."
    )


def _bet_working(asked: BetQuestion) -> str:
    known, true = asked.counted, asked.true
    bet = bet_name(asked.ramp.bet(true) * asked.unit, asked.ramp.spots(true))
    ramp = f"At {signed_count(true)} the ramp asks for {bet}."
    if known.count.ace_points:
        return f"With the aces weighed in, the count for the bet is {signed_count(true)}. {ramp}"
    return f"{counting.working(known.questions()[-1])} {ramp}" if known.count.by_true else ramp
