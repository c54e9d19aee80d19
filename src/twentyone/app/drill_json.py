"""The trainer's prompt as the page draws it: see `static/screens/drills/replies.d.ts`.

What would give an answer away is sent only once the question has been answered.
"""

from collections.abc import Iterable

from twentyone.app.scene_json import Json, game_plays, offers, plays_json, remark_json
from twentyone.coach.counting import CountQuestion
from twentyone.coach.shoe_questions import BetQuestion, Sighting, TrayQuestion
from twentyone.flow.drills.prompts import (
    EXAMPLE_BET,
    AskDrill,
    AskNext,
    DrillQuestion,
    DrillUpdate,
    Finished,
    HandMark,
    HandQuestion,
    KindProgress,
    Mark,
    Waiting,
)
from twentyone.flow.drills.trainer import Trainer
from twentyone.flow.prompts import Notice
from twentyone.game.cards import ACE, VALUES
from twentyone.words import coaching, drilling
from twentyone.words.counting import bet_name
from twentyone.words.figures import signed_count
from twentyone.words.hand_words import column_heading, play_name, value_name, worth


def prompt_json(trainer: Trainer, updates: Iterable[DrillUpdate]) -> Json:
    prompt = trainer.prompt()
    assert prompt  # It has no limit.
    shown: Json
    match prompt.ask:
        case AskDrill(refusal):
            shown = {"kind": "none", "words": coaching.sentence(refusal)}
        case Waiting():
            shown = {"kind": "waiting", "words": drilling.WAITING}
        case Finished():
            shown = {"kind": "finished", "words": drilling.FINISHED}
        case AskNext(question, _):
            shown = _question(question, answered=True)
        case question:
            shown = _question(question, answered=False)
    return {
        "turn": prompt.turn,
        "drill": prompt.drill,
        "title": drilling.title(prompt),
        "rules": prompt.settings.rules,
        "plays": game_plays(prompt.settings.rules),
        "settings": prompt.settings.texts(),
        "briefing": drilling.briefing(prompt),
        "notices": [remark_json(told) for told in updates if isinstance(told, Notice)],
        "question": shown,
        "mark": _mark(prompt.ask.mark) if isinstance(prompt.ask, AskNext) else None,
        "score": prompt.score._asdict(),
        "progress": list(map(progress_json, trainer.progress())),
    }


def progress_json(progress: KindProgress) -> Json:
    return {**vars(progress), "title": drilling.KINDS[progress.kind]}


def _question(question: DrillQuestion, *, answered: bool) -> Json:
    words: Json = {"words": drilling.question(question)}
    match question:
        case HandQuestion():
            return words | _hand(question)
        case Sighting():
            return words | _sighting(question, answered)
        case TrayQuestion(discards, size, deck_size):
            choices = [{"text": str(n), "label": drilling.decks(n)} for n in question.choices]
            tray = {"discards": discards, "size": size, "deck_size": deck_size}
            return words | {"kind": "tray", "tray": tray, "choices": choices}
        case BetQuestion():
            choices = [
                {"text": f"{spots}x{each}", "label": bet_name(each, spots).capitalize()}
                for each, spots in question.choices
            ]
            return words | _figures(question) | {"choices": choices}
    return words | _figures(question)


def _hand(question: HandQuestion) -> Json:
    position = question.play.position
    played = position.played
    hand: Json = {
        "cards": question.cards,
        "label": worth(question.cards, position.rules, position.hand.from_split),
    }
    partner = {"cards": question.partner, "label": worth(question.partner, position.rules)}
    if played.doubles or played.free:
        hand |= {"stake": played.stake * EXAMPLE_BET, "free": played.free * EXAMPLE_BET}
    return {
        "kind": "hand",
        "dealer": {"cards": question.dealer},
        "hand": hand,
        "partner": partner if question.partner else None,
        "count": None if question.count is None else signed_count(question.count),
        "unseen": question.unseen
        and [
            {"label": value_name(value), "value": str(question.unseen[value - ACE])}
            for value in VALUES
        ],
        "offers": offers(question.play),
    }


def _sighting(sighting: Sighting, answered: bool) -> Json:
    shown: Json = {
        "kind": "table" if sighting.seats else "run",
        "preamble": drilling.preamble(sighting),
        "cards": sighting.cards,
        "seats": sighting.seats,
    }
    if answered:
        shown["tags"] = list(map(signed_count, sighting.tags))
    return shown


def _figures(question: CountQuestion | BetQuestion) -> Json:
    known = question.counted if isinstance(question, BetQuestion) else question
    figures = {"Running count": signed_count(known.running)}
    if known.count.by_true:
        figures["Decks left"] = drilling.decks(question.decks)
    if isinstance(question, BetQuestion) and known.count.ace_points:
        figures["Aces left"] = str(question.counted.unseen_aces)
    return {
        "kind": "figures",
        "figures": [{"label": label, "value": value} for label, value in figures.items()],
        "bare": drilling.bare_question(question),
    }


def _mark(mark: Mark) -> Json:
    remark = drilling.remark(mark)._asdict()
    shown: Json = {"correct": mark.correct, "remark": remark, "row": []}
    if isinstance(mark, HandMark):
        evaluation = mark.evaluation
        remark["plays"] = plays_json(evaluation, EXAMPLE_BET, mark.action)
        shown["row"] = [
            {
                "up": column_heading(up),
                "action": play,
                "name": play_name(evaluation.position, play),
                "asked": up == evaluation.position.up.column,
            }
            for up, play in drilling.chart_row(evaluation)
        ]
    return shown
