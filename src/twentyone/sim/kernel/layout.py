"""The records that the kernel works on.

Each is one block of memory with fixed offsets, so a lookup is a single instruction, and the
kernel's type is the same for every game: new rules compile nothing.
"""

from typing import Any

import numpy as np

from twentyone.game.cards import DECK, VALUES
from twentyone.game.payout import Duty
from twentyone.game.rules import MAX_DECKS, MAX_HANDS
from twentyone.game.seats import MAX_SEATS
from twentyone.risk.tally import RESULT_BINS, ByCount, BySide, Overall
from twentyone.strategy.ramp import MAX_COUNT
from twentyone.strategy.systems import MOST_STEPS

LANES = 64
"""Shoes played side by side in one thread. A batch is one shoe in each lane."""
PART = LANES // 4
"""Lanes that are shuffled together. Each generator serves four of them."""
ROWS = 2048
"""Room for the largest shoe, and for what the longest round can draw beyond it."""
ROWS_AT_ONCE = 4
"""Rows that are shuffled together."""
NO_QUOTA = 2**16 - 1

KINDS = 20
"""Room for the kinds of card: one for each value, and more where suit or colour matters."""
COLUMNS = 2 * 64
"""Room for what the dealer's first cards mean to a round: see `tables.dealer.Columns`. An odd
column is one in which her blackjack ends it."""
SLOTS = MAX_HANDS + 1
"""A seat's bets in a round: the hand that it plays last, any others, and its insurance."""
INSURANCE_SLOT = SLOTS - 1
MAX_STATES, MAX_ENDINGS, MAX_DEALER_STATES = 2**14, 2**10, 2**8

QUESTIONS = 5
PLAY, SLIP, BEFORE_PEEK, WITHOUT_MONEY, COST = range(QUESTIONS)
"""What `KernelTables.choices` answers. `COST` is the further stakes that `PLAY` puts up."""

MOST_TRIPS = 4096
"""In one lot."""
HAIR = 1e-7
"""Far less than any payout, and far more than rounding can add up to in a trip."""
LONGEST_LINE = 256
"""Labouchère's line loses two numbers with a win and gains one with a loss, so it stays short."""

POINT_BITS = 47
"""True counts are worked out in fixed point, with this many binary places."""
MAX_KEYS = 2 * (2 * MAX_COUNT + 2) + 1
"""A key is a count while seated, or a count while watching, or else says to leave the shoe."""
MAX_BETS, MAX_WANTED = 2048, 128

FEATURES = 12
"""Sums over the cards left, in whose means a worth is linear. There are enough to tell every mix
of the ten values. `ONE` is always 1, for the part of a worth that grows as the shoe shrinks."""
CARDS_LEFT, TAGS, EDGE, TWIST, ONE = 0, 1, 2, 3, FEATURES - 1
"""The edge that the tags miss is the mean of `EDGE`, plus that of `TWIST` times that of `TAGS`."""
DEAL_POSITIONS = sum(len(VALUES) ** cards for cards in range(5))
"""Before the upcard, and before each of a spot's cards, which in Switch are four."""
MAX_DEPTHS, MAX_BANDS = 128, 64
MEANS, MOVES = 5, 6
BY_TAGS, BY_EDGE, BY_TWIST, BY_SQUARE, BY_BOTH, BY_TAGS_AT_TWIST = range(MOVES)
"""What a round moves. Three are means over the cards left. Two are means over every pair of them:
of one's tag times the other's tag, and times the other's edge. The last is the move in the tags
times the twist before it."""
SQUARES = ONE - 1
"""With a count, this feature is the cards left again, and its worth is in the money's square."""
PAIRS = len(VALUES) // 2
ALL_LEFT, OWN_SQUARES, OWN_BOTH = range(PART - 3, PART)
"""A shoe's `left` begins with the cards left of each value, two values to an entry. It ends with
all of them together, and the sums of each card's tag times its own tag, and times its own edge."""
MAX_TILTS = 8

LARGEST_PACK = MAX_DECKS * len(DECK)
SIDE_NODES = 2**10

Struct = Any
"""One element of a NumPy array of one of these types, whose fields a kernel reads as attributes."""


def _record(fields: list[Any]) -> np.dtype[Any]:
    """Fields that are whole cache lines go first, so that none of their vectors lies across two."""
    return np.dtype(sorted(fields, key=lambda one: np.dtype([one]).itemsize % 64 > 0), align=True)


GAME = _record(
    [
        # The shoe and the table.
        ("kinds", "i8"),
        ("at_most", "i2", (KINDS,)),  # [kind]: cards up to that kind in the pack
        ("deck", "u1", (LANES,)),  # The kinds of an infinite deck's cards.
        ("pack_size", "i8"),
        ("unfair", "u2", (ROWS,)),  # [row]: for `shuffle.pick_below`
        ("infinite", "?"),
        ("stock", "i8"),  # Cards in a new shoe: more than can be dealt, if it is infinite.
        ("cut", "i8"),
        ("hands", "i8"),  # The seats of one spot. All that follows counts seats.
        ("others", "i8"),
        ("hole_cards", "i8"),
        ("face_down", "i8"),
        # A seat's state is a number, in an order that lets one comparison say what comes next:
        # endings, by what they ask of the dealer; a split; hands that draw; choices yet to make.
        ("needs_second_card", "i8"),
        ("needs_play_out", "i8"),
        ("split", "i8"),
        ("asks", "i8"),
        ("insurance", "i8"),
        ("insurance_stake", "f8"),
        ("surrendered_early", "i8"),
        # [switched, another's seat, column, first, second]
        ("dealt", "u2", (2, 2, COLUMNS, KINDS, KINDS)),
        # [another's seats, column, the values of their first three cards]: a bit for each fourth
        ("switches", "u2", (2, COLUMNS, *[len(VALUES)] * 3)),
        # [another's seat, column, hands, those that wait, card]: a split hand of that card
        ("split_card", "u2", (2, COLUMNS, MAX_HANDS + 1, MAX_HANDS, KINDS)),
        ("moves", "u2", (MAX_STATES, KINDS)),  # The state after a card and the choice that follows.
        # The dealer's likewise: finished, drawing, and a lone card that may make a blackjack.
        ("dealer_drawing", "i8"),
        ("dealer_undecided", "i8"),
        ("dealer_states", "i8"),
        ("dealer_draws", "u1", (MAX_DEALER_STATES, KINDS)),
        ("dealer_dealt", "u1", (KINDS, KINDS)),  # With no hole card, the second is ignored.
        ("column", "u1", (KINDS, KINDS)),
        # The money, in ticks: the largest part of a bet that every payout is a whole number of.
        ("tick", "f8"),
        ("pays", "i2", (MAX_ENDINGS, MAX_DEALER_STATES)),
        # The count, in whole steps of its finest tag.
        ("counting", "?"),
        ("tag", "i2", (KINDS,)),
        ("tag_changes", "i8"),
        ("tag_change", "i2", (KINDS, 2)),  # A kind, and its tag less that of the kind before.
        ("first_running", "i8"),
        ("per_point", "i8", (ROWS,)),  # [unseen cards]: what a point adds to the true count
        ("nudge", "i8", (2,)),  # [whether negative]: added before flooring
        ("ace_points", "i8"),
        ("usual_aces", "i8"),  # What the aces of an average shoe add to the true count.
        ("misses", "i8"),  # Of 2**16 cards.
        ("slips", "u8"),  # Of 2**32 decisions.
        ("lowest_plane_count", "i8"),
        ("planes", "i8"),  # 0 if no choice goes by the count.
        ("first_asking_column", "i8"),  # From here up, a choice before the peek goes by the count.
        ("insure_from", "i8", (COLUMNS,)),
        # The bets.
        ("lowest_count", "i8"),
        ("counts", "i8"),
        ("wongs", "?"),
        ("first_key", "i8"),
        ("leave", "i8"),  # The last key.
        ("seating", "u2", (MAX_KEYS,)),  # [last key]: where its row of `keys` begins
        ("keys", "u2", (MAX_KEYS,)),
        ("fewest_spots", "i8"),
        ("most_spots", "i8"),
        ("spots", "u2", (MAX_KEYS,)),  # The player's seats.
        ("covering", "?"),
        ("wanted", "u1", (MAX_KEYS,)),
        ("next_bet", "u2", (MAX_BETS, 3, MAX_WANTED)),  # [last bet, lost or pushed or won, wanted]
        ("units", "f8", (MAX_BETS,)),
        # Luck. A position is a row of `KernelTables.worths`.
        ("adjusting", "?"),
        ("value", "u1", (KINDS,)),  # From 0.
        ("positions", "i8"),  # In each tilt's table.
        ("per_tilt", "f8"),  # The tilt is the mean of `TAGS` times this,
        ("level", "f8"),  # plus this, floored.
        ("last_tilt", "f8"),
        ("dealer_positions", "i8"),  # Where they begin, after those of the player's hands.
        ("deal_positions", "i8"),
        ("insurance_position", "i8"),
        ("hands_apart", "i8"),  # From column to column, if the player cannot tell which it is.
        ("hole_waits", "?"),  # To be weighed once the hands are played.
        ("known", "u1", (COLUMNS,)),  # The dealer's state with the cards weighed in the deal.
        ("ruled_out", "u1", (COLUMNS,)),  # The value that a peek rules out, or one that none has.
        ("first_peeking_column", "i8"),
        ("next_in_deal", "u4", (DEAL_POSITIONS, len(VALUES))),
        ("full", "i4", (PART,)),  # As `left`.
        ("one_card", "i4", (KINDS, PART)),
        ("full_features", "f4", (PART,)),
        ("square_step", "f4", (MAX_TILTS,)),
        ("worth_step", "f4", (MAX_TILTS, PART)),  # [tilt, feature]: what 1 in `WORTHS` stands for
        ("features", "f4", (KINDS, PART)),
        ("share", "f4", (ROWS,)),  # [cards left]: one over that, or 0 if they are too few
        ("unfollowed", "i8"),  # The cards left are followed until they are this few.
        ("depth", "u2", (ROWS,)),  # [cards dealt], and
        ("band", "u2", (MAX_KEYS,)),  # [key]: their sum is a row of `KernelTables.control_variates`
        # A side bet. Rows by kind are padded, to be worked on as vectors.
        ("side_bets", "?"),
        ("face", "u1", (LARGEST_PACK,)),  # The pack in order of kind, as places in `DECK`.
        ("side_pack", "u8", (KINDS, 2)),  # Where a kind begins in it, and how many there are.
        ("side_full", "f4", (LANES,)),
        ("side_tag", "f4", (LANES,)),
        ("side_most_left", "f4", (ROWS,)),  # [cards dealt]: the most that the tags left may make
        ("side_dealt", "u2", (len(DECK),) * 3),  # [first, second, upcard]: a node
        ("side_next", "u2", (SIDE_NODES, KINDS)),
        ("side_duty", "u1", (SIDE_NODES,)),
        ("side_worth", "f8", (SIDE_NODES,)),
        ("side_after", "f4", (SIDE_NODES, 2 * PART)),  # [node, kind]: the worth after that card
        ("side_weighed", "i8"),  # Luck is taken out of the cards before this row.
    ]
)

# [pair of values, (feature, which of the two)]. Whole numbers halve the table and the work, and
# make a card's luck add up to exactly 0. The spare room lets the last pair be read as a whole part.
WORTHS = np.dtype([("by_pair", "i2", (PAIRS, 2 * FEATURES)), ("spare", "i4", (PART - FEATURES,))])

BATCH = _record(
    [
        # The shoes. Row r holds the r-th card of each, and the running count before that card.
        ("cards", "u1", (ROWS, LANES)),
        ("running", "i4", (ROWS, LANES)),
        ("at_most", "i2", (KINDS, LANES)),  # [kind]: cards up to it that are in no row yet
        ("generators", "u8", (LANES,)),
        ("bits", "u2", (LANES,)),
        ("bound", "u2", (PART,)),  # How many cards the next row is picked from.
        ("position", "u2", (LANES,)),
        ("stock", "u2", (LANES,)),  # The position at which the shoe is empty.
        # Each shoe so far.
        ("quota", "u2", (LANES,)),  # The most rounds that it may play.
        ("rounds", "u2", (LANES,)),
        ("open", "u2", (LANES,)),  # 1 while the shoe is in play.
        ("aces", "u2", (LANES,)),  # Unseen.
        ("bet", "u2", (LANES,)),
        ("last_result", "u1", (LANES,)),  # Lost, pushed or won.
        # The round in each lane.
        ("count", "i4", (LANES,)),
        ("key", "u2", (LANES,)),
        ("spots", "u2", (LANES,)),
        ("live", "u2", (LANES,)),  # 1 if it is being played.
        ("start", "u2", (LANES,)),
        ("column", "u1", (LANES,)),
        ("dealer", "u1", (LANES,)),
        ("switched", "u1", (MAX_SEATS, LANES)),
        ("waiting", "u1", (LANES,)),  # Split hands that have yet to be played,
        ("aside", "u1", (LANES,)),  # and those that have been.
        ("split_cards", "u1", (LANES, MAX_HANDS)),  # The first cards of those that wait or play.
        ("state", "u2", (MAX_SEATS * SLOTS, LANES)),
        ("net", "i4", (LANES,)),
        # Luck.
        ("left", "i4", (LANES, PART)),
        ("features", "f4", (LANES, PART)),
        ("luck", "f4", (LANES, PART)),
        ("means", "f8", (LANES, MEANS)),  # As the round began.
        ("round_luck", "f8", (LANES,)),
        ("tilt", "u1", (LANES,)),
        ("table", "u4", (LANES,)),  # Where the worths for that tilt begin.
        ("weighing", "u4", (LANES,)),  # The position in which the next card is drawn.
        ("in_deal", "u4", (MAX_SEATS, LANES)),  # [spot]
        ("moved", "f8", (MAX_DEPTHS * MAX_BANDS * MOVES,)),
        # The trip in each lane. Money is in bets.
        ("money", "f8", (LANES,)),
        ("wanted", "f8", (LANES,)),
        ("stake", "f8", (LANES,)),  # On each spot.
        ("spare", "f8", (LANES,)),  # What is not on the table in this round.
        ("staked", "f8", (LANES,)),
        ("clock", "f8", (LANES,)),
        ("trip_rounds", "f8", (LANES,)),
        ("over", "u2", (LANES,)),
        ("step", "u1", (LANES,)),
        ("series", "f8", (LANES,)),  # What a system with a target has won towards it.
        ("line", "f8", (LANES, LONGEST_LINE)),  # A ring, from `line_start` to `line_end`.
        ("line_start", "i8", (LANES,)),
        ("line_end", "i8", (LANES,)),
        # The terms of all the trips: see `TripTerms`.
        ("on_trips", "?"),
        ("by_count", "?"),
        ("resizes", "?"),
        ("progresses", "?"),
        *((name, "f8") for name in ("bankroll", "least", "table_max", "low", "high", "to_stake")),
        *((name, "f8") for name in ("length", "round_time", "spot_time", "search_time")),
        ("ramp", "f8", (MAX_KEYS,)),
        ("first_stake", "f8"),
        ("next_step", "u1", (3, MOST_STEPS)),  # [lost or pushed or won, step]
        ("keeps", "f8", (3,)),
        ("times", "f8", (3,)),
        ("adds", "f8", (3, MOST_STEPS)),
        ("target", "f8"),
        ("line_length", "i8"),
        ("first_line", "f8", (MOST_STEPS,)),
        *((name, "i8") for name in ("trips", "trips_begun", "trips_ended")),
        ("endings", "f8", (MOST_TRIPS, 6)),  # [trip]: see `play_trips`
        # The batch.
        ("holders", "u8", (MAX_SEATS * SLOTS,)),  # The lanes that have a bet in each slot.
        ("own", "i8"),  # The spots of the round being played,
        ("seats", "i8"),  # and all its seats.
        ("number", "i8"),
        ("played", "i8"),
        ("rows", "i8"),  # How many have been filled.
        ("deepest", "i8"),  # No live shoe has dealt more cards than this.
        ("origin", "u8"),  # Where its stretch of SplitMix64 begins.
        # A side bet.
        ("side_owed", "u8", (len(Duty),)),  # The lanes in which it asks that much of the dealer.
        ("side_bets", "i8", (LANES,)),  # How many were made in this round.
        ("side_node", "u2", (LANES, MAX_SEATS)),  # After the deal.
        ("side_at", "u2", (LANES,)),  # [seat]
        ("side_left", "f4", (LANES, LANES)),  # [lane, kind]
        ("faces", "u1", (2 * MAX_SEATS + 1,)),  # Those of one lane's deal.
        ("named", "i8", (LANES, LARGEST_PACK)),  # The batch and row where a card last came, as one.
        ("dealer_from", "u2", (LANES,)),  # The position at which the dealer began to draw.
        ("side_stake", "f8"),  # On a trip,
        ("side_made", "f8", (LANES,)),  # how many it has had,
        ("side_won", "f8", (LANES,)),  # and the stakes that they won.
    ]
)

# A lot is a run of batches whose sums are kept together.
LOT = np.dtype(
    [
        ("first", "i8"),  # Its batches.
        ("stop", "i8"),
        ("quota", "u2", (LANES,)),  # For the last of them.
        ("overall", "f8", (len(Overall),)),
        ("by_key", "f8", (MAX_KEYS, len(ByCount))),
        ("results", "f8", (RESULT_BINS,)),
        ("drift", "f8", (2 * MAX_KEYS,)),  # [key, (in rounds, in net)]
        ("by_side", "f8", (MAX_KEYS // 2, len(BySide))),
    ],
    align=True,
)


def new_structs(count: int, kind: np.dtype[Any]) -> Struct:
    """Zeros that begin on a cache line, so that no vector lies across two."""
    line = 64
    memory = np.zeros(count * kind.itemsize + line, np.uint8)
    return memory[-memory.ctypes.data % line :][: count * kind.itemsize].view(kind)
