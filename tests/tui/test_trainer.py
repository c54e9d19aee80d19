import re

from tests.seats import StalledSolver
from tests.tui.pilots import opened
from twentyone import read_rules
from twentyone.coach.decision import Standard
from twentyone.coach.drills import Trainer
from twentyone.coach.record import Record
from twentyone.coach.solver import Solver
from twentyone.tui.trainer import TrainerScreen


def training(drill, rules=None, solver=None, questions=None):
    trainer = Trainer(
        read_rules(rules), Standard(), Record(), solver or Solver(), seed=1, run_length=2
    )
    trainer.start(drill)
    return opened(TrainerScreen(trainer, 10, questions))


async def test_a_mistake_stays_up_with_the_chart_until_enter():
    async with training("hard") as player:
        while "✗" not in player.sees:
            await player.press("d")
        assert "[" in player.sees
        before = player.sees
        await player.press("h")
        assert player.sees == before
        await player.press("enter")
        assert "Stand" in player.lines[-2]


async def test_it_opens_before_the_solver_is_ready():
    solver = StalledSolver()
    async with training("indices", solver=solver) as player:
        await player.press("h")
        assert "Working out" in player.sees
        solver.wake()
        await player.wait()
        assert "at a count of" in player.sees


async def test_cards_are_flashed_and_then_the_count_is_asked_for():
    async with training("count") as player:
        await player.press("down", "enter")
        assert "9.75 a second" in player.sees
        while "running count?" not in player.sees:
            await player.wait()
        await player.press("9", "enter")
        assert "Not +9" in player.sees
        assert player.sees.count("╭") == 2


async def test_it_ends_after_the_questions_asked_for():
    async with training("true-count", questions=1) as player:
        running, decks = re.search(r"count (\S+), (\S+) deck", player.sees).groups()
        await player.press(*str(int(int(running) // float(decks))), "enter")
        assert not player.app.is_running


async def test_drills_change_by_key_and_mouse_and_say_when_they_cannot():
    async with training("basic", "infinite") as player:
        await player.press("right", "right")
        assert "Soft totals" in player.sees
        await player.click("true-count")
        assert "infinite deck" in player.sees
