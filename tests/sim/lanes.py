"""Random strategies, and a look at one lane of the kernel."""

import random

import numpy as np
from hypothesis import Phase, settings
from hypothesis import strategies as st

from twentyone import Action, Shoe
from twentyone.game.hand import Hand
from twentyone.game.payout import suit_matters
from twentyone.game.shown import columns
from twentyone.risk.setup import Setup
from twentyone.sim.kernel.layout import LANES, NO_QUOTA
from twentyone.sim.run.chunks import new_lots, play_records, sums_of
from twentyone.sim.tables.dealer import card_kinds
from twentyone.strategy.chart import CODES, DOUBLED_CODES, Chart
from twentyone.strategy.indices import PRECEDENCE, Index, Indices
from twentyone.strategy.rows import ROW_NAMED, ROWS
from twentyone.strategy.switching import SWITCHED_21, Switching

# Shrinking a seed finds nothing simpler, and takes minutes.
UNSHRUNK = settings(phases=[Phase.generate])
seeds = st.integers(0, 2**64 - 1)
EXTRA_ROWS = [
    row for row in ROW_NAMED.values() if row not in ROWS and not (row.free and row.kind == "pair")
]


def random_chart(seed, rules):
    """A chart that tries every play and every kind of row, and splits often."""
    chance = random.Random(seed)
    totals = [code for code, plays in CODES.items() if Action.SPLIT not in plays]
    codes = {"pair": [*CODES, *"PPPPPPPP"], "hard": [*totals, *"HHHSS"], "soft": [*totals, "H"]}
    rows = [*ROWS, *chance.sample(EXTRA_ROWS, len(EXTRA_ROWS) // 2)]
    width = len(columns(rules))
    return Chart(
        {
            str(row): chance.choices(DOUBLED_CODES if row.doubles else codes[row.kind], k=width)
            for row in rows
        }
    )


def random_switching(seed, rules):
    chance = random.Random(seed)
    points = (tuple(chance.choices(range(9), k=SWITCHED_21 + 1)) for _ in columns(rules))
    return Switching(tuple(zip(columns(rules), points, strict=True)))


def random_player(seed, rules, **more):
    choose, switching = random_chart(seed, rules).choose, random_switching(seed, rules)
    return Setup(rules, choose, switching=switching, **more)


def random_indices(seed, around, rules):
    chance = random.Random(seed)
    plays = {}
    for _ in range(150):
        row = chance.choice(chance.choice([ROWS, ROWS, EXTRA_ROWS]))
        actions = [play for play in PRECEDENCE if play != "split" or row.kind == "pair"]
        action, below = chance.sample(actions, 2)
        at = around + chance.randint(-4, 4)
        index = Index(row, chance.choice(columns(rules)), action, at, chance.choice([below, None]))
        plays[index.hand, index.up, index.question] = index
    return Indices(tuple(plays.values()), insurance=around + chance.randint(-2, 2))


def restock(game, pack):
    """Makes the shoe hold this many cards of each kind, and deal one round."""
    game["at_most"][: len(pack)], game["cut"] = np.cumsum(pack), 1
    game["pack_size"] = game["stock"] = sum(pack)


def play_batch(tables, seed, quota=NO_QUOTA, number=0):
    """The sums of one batch, and the batch as it was left."""
    lots = new_lots(tables, range(number, number + 1))
    lots["stop"], lots["quota"] = lots["first"] + 1, quota
    lots, batch = play_records(tables, seed, lots, 2**62)
    return sums_of(tables.game[0], lots), batch


def play_lane(tables, seed, lane):
    """The sums of one lane's shoe, and the kinds of the cards that it dealt."""
    sums, batch = play_batch(tables, seed, NO_QUOTA * (np.arange(LANES) == lane))
    return sums, batch["cards"][: batch["position"][lane], lane].tolist()


class KernelShoe(Shoe):
    """A real shoe that deals cards of the kinds that the kernel did."""

    def __init__(self, setup, kinds):
        cards = list(card_kinds(setup))
        super().__init__(setup.rules)
        self._plan = setup
        self._on_top.extend(cards[kind] for kind in kinds)

    @property
    def undealt(self):
        return len(self._on_top)

    def draw(self):
        assert self._on_top, "the referee wants a card that the kernel did not draw"
        return super().draw()

    def _take(self, wanted):
        like = (at for at, card in enumerate(self._stock) if card.value == wanted.value)
        return self._take_at(next(at for at in like if self._alike(self._stock[at], wanted)))

    def _alike(self, card, wanted):
        count = self._plan.count
        if suit_matters(Hand((card.value,)), self.rules):
            return card.suit == wanted.suit
        return count is None or count.card_tag(card) == count.card_tag(wanted)
