"""The drills, line by line."""

import time
from functools import partial

from twentyone.cli.dialogue import (
    Leaving,
    ask,
    choices,
    on_a_terminal,
    read_action,
    warn,
)
from twentyone.coach.drills import ABOUT_THE_COUNT, DRILLS, CountQuestion, PlayQuestion, Trainer
from twentyone.coach.wording import card_name, tags_line
from twentyone.report.coaching import chart_row


def run_drill(trainer: Trainer, speed: float, questions: int | None) -> None:
    """Asks that many questions, or until the player leaves. `speed` is in cards a second."""
    print(f"{DRILLS[trainer.drill]}. Rules: {trainer.rules}. Type q to leave.")
    if trainer.drill in ABOUT_THE_COUNT:
        print(tags_line(trainer.count))
    if not trainer.ready:
        print("Working out the plays. The first time takes longest; Ctrl-C leaves.", flush=True)
    try:
        while trainer.asked != questions:
            warn(trainer.record.take_warning())
            question = trainer.ask()
            print()
            if isinstance(question, PlayQuestion):
                _ask_play(trainer, question)
            else:
                _ask_count(trainer, question, speed)
    except Leaving:
        pass


def _ask_play(trainer: Trainer, question: PlayQuestion) -> None:
    cards, facing = " and ".join(map(card_name, question.cards)), question.prompt
    print(f"You have {cards}: {facing[0].lower()}{facing[1:]}")
    prompt = f"{choices(question.legal).capitalize()}?"
    action = ask(prompt, partial(read_action, legal=question.legal))
    correct, headline, reason = trainer.mark_play(question, action)
    if correct:
        print("Right.")
        return
    print(headline, reason)
    if row := chart_row(question.appraisal):
        print(row)


def _ask_count(trainer: Trainer, asked: CountQuestion, speed: float) -> None:
    if asked.preamble:
        print(asked.preamble)
    for card in asked.cards:
        if on_a_terminal():
            time.sleep(1 / speed)
        print(card_name(card).split()[-1], flush=True)
    print(ask(asked.question.prompt, partial(trainer.mark_number, asked))[1])
