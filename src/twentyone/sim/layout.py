"""The two records that the kernel works on.

Each is one block of memory with fixed offsets, so a lookup is a single instruction, and the
kernel's type is the same for every game: new rules compile nothing.
"""

from typing import Any

import numpy as np

from twentyone.game.cards import ACE, TEN
from twentyone.game.payout import Duty
from twentyone.game.rules import RANGES
from twentyone.sim.plan import MAX_OTHERS
from twentyone.strategy.ramp import MAX_COUNT

LANES = 64
"""Shoes played side by side in one thread. A batch is one shoe in each lane."""

MAX_SEATS = 1 + MAX_OTHERS
MAX_HANDS = RANGES["max_hands"][1]
ROWS = 2048
"""Room for the largest shoe, and for what the longest round can draw beyond it."""
CARD_SLOTS = 16
MAX_COUNTS = 2 * MAX_COUNT + 2
POINT_BITS = 47
"""True counts are worked out in fixed point, with this many binary places."""
ROWS_AT_ONCE = 4
"""Rows that are shuffled together, while the counts of the cards left stay in registers."""
PART = LANES // 4
"""Lanes that are shuffled together. There are as many generators, each serving four lanes."""

# A player's state is a number, in an order that lets one comparison say what comes next. First are
# the ways to end a hand, by what they ask of the dealer; then SPLIT; then the hands that draw. From
# ASK_COUNT up are those hands again, where the choice is still to be made by the count.
FIRST_ENDING = {Duty.NOTHING: 0, Duty.SECOND_CARD: 4, Duty.PLAY_OUT: 12}
SPLIT = 64
EMPTY_HAND = SPLIT + 1  # A hand of one card is this plus its value.
ASK_COUNT = 4096

# The dealer's likewise: finished hands, hands that draw, and a lone card that may make a blackjack.
DEALER_DRAWS = 32
DEALER_UNDECIDED = 254
DEALER_STATES = 256

# A round's outcome is its net in half bets. A blackjack's payout need not be such a number, so it
# has a code of its own beyond the others, to which lost insurance can still be added.
LOWEST_OUTCOME = -17
BLACKJACK_WIN = 24
OUTCOMES = BLACKJACK_WIN - LOWEST_OUTCOME + 1

# Rounds are counted in a bin for each count and outcome. The last bin is for lanes that are idle.
IDLE_BIN = MAX_COUNTS * OUTCOMES
BINS = IDLE_BIN + 1

# A strategy has a column for each upcard's value, and two for a peek that ends the round.
PEEKED_COLUMNS = {ACE: 11, TEN: 12}
COLUMNS = CARD_SLOTS

Record = Any
"""One element of a NumPy array of `GAME` or `FLOOR`, whose fields Numba reads as attributes."""

GAME = np.dtype(
    [
        # The shoe and the table.
        ("at_most", "i2", (CARD_SLOTS,)),  # [value]: cards up to that value in the pack
        ("pack_size", "i8"),
        ("infinite", "?"),
        ("stock", "i8"),  # Cards in a new shoe: more than can be dealt, if it is infinite.
        ("cut", "i8"),
        ("seats", "i8"),
        ("hole_cards", "i8"),
        # The player's hands.
        # [other seat, state, column, card]: the state after that card and the choice that follows
        ("moves", "u2", (2, ASK_COUNT, COLUMNS, CARD_SLOTS)),
        ("split_card", "u2", (MAX_HANDS + 1, CARD_SLOTS)),  # [hands, card]: a hand of that card
        # The dealer's. With no hole card, the second card makes no difference to the last two.
        ("dealer_draws", "u1", (DEALER_STATES, CARD_SLOTS)),
        ("dealer_dealt", "u1", (CARD_SLOTS, CARD_SLOTS)),
        ("column", "u1", (CARD_SLOTS, CARD_SLOTS)),
        # The money. `extra` is 1 for all of a player's split hands but one.
        ("pays", "i1", (2, SPLIT * DEALER_STATES)),  # [extra, ending and dealer]
        ("extra_duty", "u1", (SPLIT,)),
        ("insurance_pays", "i1", (DEALER_STATES,)),
        ("may_insure", "u1", (ASK_COUNT,)),
        # The count, in whole steps of its finest tag.
        ("counting", "?"),
        ("tag", "i2", (CARD_SLOTS,)),
        ("first_running", "i4"),
        ("per_point", "i8", (ROWS,)),  # [unseen cards]: what a point adds to the true count
        ("nudge", "i8", (2,)),  # [whether negative]: added before flooring
        ("lowest_count", "i8"),
        ("counts", "i8"),
        ("leave_below", "i8"),
        ("winnings", "f8", (BINS,)),  # In units, at that count's bet.
        ("lowest_plane_count", "i8"),
        ("planes", "i8"),
        ("insure_from", "i8", (COLUMNS,)),
    ],
    align=True,
)

FLOOR = np.dtype(
    [
        # The shoes. Row r holds the r-th card of each, and the running count before that card.
        ("cards", "u1", (ROWS, LANES)),
        ("running", "i4", (ROWS, LANES)),
        ("at_most", "i2", (CARD_SLOTS, LANES)),  # [value]: cards up to it that are in no row yet
        ("generators", "u8", (3, PART)),
        ("bits", "u2", (LANES,)),
        ("picks", "i2", (ROWS_AT_ONCE, LANES)),
        ("tag_steps", "i2", (CARD_SLOTS, PART)),  # [value]: its tag less the next value's
        ("position", "u2", (LANES,)),
        ("stock", "u2", (LANES,)),  # The position at which the shoe is empty.
        # The round in each lane.
        ("live", "u2", (LANES,)),  # 1 while the shoe is in play.
        ("start", "u2", (LANES,)),
        ("bet_count", "i4", (LANES,)),
        ("column", "u1", (LANES,)),
        ("dealer", "u1", (LANES,)),
        ("duty", "u1", (LANES,)),  # The most that split hands put aside ask of the dealer.
        ("outcome", "i1", (LANES,)),
        ("key", "u2", (LANES,)),  # The next entry to look up, worked out for all lanes at once.
        ("waiting", "u1", (LANES,)),  # Split hands that have yet to be played.
        ("extras", "u1", (LANES,)),  # Split hands that have been played and put aside.
        ("state", "u2", (MAX_SEATS, LANES)),
        ("extra_endings", "u1", (LANES, MAX_HANDS)),  # Seat 0's, closed by SPLIT.
        # Each shoe so far, and the most rounds that it may play.
        ("quota", "u2", (LANES,)),
        ("rounds", "u2", (LANES,)),
        ("won", "f8", (LANES,)),
        # The chunk so far. See `Tally`.
        ("bins", "i8", (BINS,)),
        ("visits", "i8", (MAX_COUNTS,)),
        ("by_shoe", "f8", (4,)),
        ("by_batch", "f8", (MAX_COUNTS, 4)),
        ("played", "i8"),
        # The batch.
        ("rows", "i8"),  # How many have been filled.
        ("deepest", "i8"),  # No live shoe has dealt more cards than this.
        ("counter", "u8"),  # The generators' own.
        ("stream", "u8"),
        ("split", "u8"),  # The lanes where seat 0 has split, and where it has insured.
        ("insured", "u8"),
    ],
    align=True,
)
