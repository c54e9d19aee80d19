"""A finished round played again, in steps that a person would take one at a time."""

from dataclasses import dataclass, replace
from itertools import count

from twentyone.coach import judge
from twentyone.coach.decision import Decision, Verdict
from twentyone.flow.scene import Scene, SceneBuilder
from twentyone.game.events import Acted, DealerDrew, HandSettled, HoleShown, PlayerDrew
from twentyone.game.plays import Action
from twentyone.record.entries import Price
from twentyone.record.past_rounds import PastRound
from twentyone.text.errors import TwentyoneError

SAME_PRICE = 0.005
"""In money."""


@dataclass(frozen=True)
class ReplayStep:
    """`scenes` lead to `scene`. A step with a `decision` shows the table as the player faced it."""

    scene: Scene
    scenes: tuple[Scene, ...] = ()
    decision: Decision | None = None
    price: Price | None = None


def steps_of(past: PastRound) -> list[ReplayStep]:
    """The deal, each choice and each later card of the player's or the dealer's, and the result."""
    saved, turns = past.saved, count()
    game, _ = saved.replay()
    decisions = {made.turn: made for made in past.decisions}
    builder = SceneBuilder(saved.rules, saved.seats, ())
    steps: list[ReplayStep] = []
    waiting: list[Scene] = []

    def pause() -> None:
        if any(scene.just_switched or not isinstance(scene.event, Acted) for scene in waiting):
            steps.append(ReplayStep(waiting[-1], tuple(waiting)))
            waiting.clear()

    for event in game.events:
        own_action = isinstance(event, Acted) and saved.seats[event.seat].own
        if isinstance(event, Acted) and (turn := next(turns)) in decisions:
            pause()
            faced = replace(
                builder.scene(saved.bankroll, None),
                turn=event.seat,
                active=event.hand,
                switching=Action.SWITCH in decisions[turn].position.legal,
            )
            steps.append(ReplayStep(faced, (), decisions[turn], past.prices.get(turn)))
        elif not steps and (own_action or isinstance(event, HoleShown | HandSettled)):
            pause()
        builder.follow(event)
        waiting.append(builder.scene(saved.bankroll, None))
        own_card = isinstance(event, PlayerDrew) and saved.seats[event.seat].own
        dealers_card = isinstance(event, HoleShown | DealerDrew) and None not in waiting[-1].dealer
        if steps and (own_card or dealers_card):
            pause()
    return [*steps, ReplayStep(replace(waiting[-1], over=True), tuple(waiting))]


def verdicts_today(steps: list[ReplayStep]) -> dict[int, Verdict]:
    """By turn, where the solver still judges as the record does. It loads NumPy."""
    verdicts = {}
    for decision, price in ((step.decision, step.price) for step in steps):
        if decision is None:
            continue
        try:
            verdict = Verdict(decision, judge.evaluate(decision.position, decision.target))
        except TwentyoneError:
            continue
        best = verdict.evaluation.best if verdict.mistake else decision.action
        if price is None or (best is price.best and abs(verdict.cost - price.cost) < SAME_PRICE):
            verdicts[decision.turn] = verdict
    return verdicts
