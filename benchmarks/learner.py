"""Whether the trainer's choice of questions cuts the cost of mistakes faster than even drilling.

    python benchmarks/learner.py

A simulated learner holds each cell of the chart with some stability: t questions after the cell
was last asked, she recalls it with chance exp(-t / stability), and otherwise guesses. Every answer
is followed by the right one, which multiplies the stability by 1 + 2 x (what she had forgotten),
so that spaced practice does more than cramming. The trainer knows none of this.
"""

import math
import random
from statistics import fmean, stdev

from twentyone import Rules
from twentyone.coach.drills import item_for
from twentyone.coach.flashcards import chart_cards
from twentyone.coach.memory import Item, Memory

CHECKPOINTS = (0, 100, 250, 500, 1000)
RUNS = 40
NEW_STABILITY = 200
OLD_STABILITY = 20_000


class Cell:
    def __init__(self, cards):
        appraisal = cards[0].appraisal
        chance = sum(card.chance for card in cards)
        self.item = Item(cards[0].topic, chance, item_for(cards[0]).cost)
        self.losses = sorted(map(appraisal.loss, appraisal.ev))


def chart_cells():
    by_topic = {}
    for card in chart_cards(Rules()):
        by_topic.setdefault(card.topic, []).append(card)
    return [Cell(cards) for cards in by_topic.values()]


def beginner(cell, luck):
    """Knows half of the cells, taken at random, and guesses among all the legal plays."""
    return luck.random() < 0.5, cell.losses


def improver(cell, luck):
    """Knows four fifths of the cells, and guesses between the two best plays."""
    return luck.random() < 0.8, cell.losses[:2]


def drilled(cells, kind, adaptive, seed, checkpoints=CHECKPOINTS):
    """What her mistakes would cost, in bets a round, after each of those numbers of questions."""
    luck = random.Random(seed)
    known, guesses = zip(*(kind(cell, luck) for cell in cells), strict=True)
    stability = [OLD_STABILITY if knows else NEW_STABILITY for knows in known]
    asked_at = [0 if knows else -math.inf for knows in known]
    items, memory, last, costs = [cell.item for cell in cells], Memory(), None, []

    def recall(at, now):
        return math.exp((asked_at[at] - now) / stability[at])

    for now in range(max(checkpoints) + 1):
        if now in checkpoints:
            costs.append(
                sum(
                    item.chance * (1 - recall(at, now)) * fmean(guesses[at])
                    for at, item in enumerate(items)
                )
            )
        at = memory.choose(items, luck, last) if adaptive else luck.randrange(len(items))
        recalled, last = recall(at, now), items[at].topic
        loss = 0 if luck.random() < recalled else luck.choice(guesses[at])
        memory.note(last, not loss, loss)
        stability[at] *= 1 + 2 * (1 - recalled)
        asked_at[at] = now
    return costs


def main():
    cells = chart_cells()
    print(f"Cost of mistakes, in % of the bet: mean of {RUNS} learners ± standard error")
    print(f"{'questions':20}", *(f"{point:>12}" for point in CHECKPOINTS))
    for kind in (beginner, improver):
        for adaptive in (False, True):
            runs = [drilled(cells, kind, adaptive, seed) for seed in range(RUNS)]
            figures = (
                f"{100 * fmean(costs):5.2f} ± {100 * stdev(costs) / RUNS**0.5:.2f}"
                for costs in zip(*runs, strict=True)
            )
            print(f"{kind.__name__ + (', trainer' if adaptive else ', uniform'):20}", *figures)


if __name__ == "__main__":
    main()
