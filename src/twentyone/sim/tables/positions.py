"""Every position of a round, and where each card leads from it, for the solver to value.

A position is one bet and what it waits for: the deal so far, a hand and its column, or a finished
hand and the dealer's. Position 0 is the end. Rough worths cost precision and nothing else, so
suits are left out.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from twentyone.game.cards import ACE, VALUES
from twentyone.game.rules import MAX_HANDS, Rules
from twentyone.risk.tally import Floats
from twentyone.sim.kernel import layout
from twentyone.sim.kernel.layout import Struct
from twentyone.sim.tables.dealer import Columns
from twentyone.sim.tables.states import Draw

Numbers = NDArray[np.integer[Any]]
CountAfter = Callable[[Numbers], Numbers]
"""The count once cards whose tags have these sums are seen."""
_VALUES = len(VALUES)


class Positions:
    """Numbers them in the game, in this order: the player's hands by state, the dealer's, insured
    hands against a blackjack that is seen, and the deal. Those from `peeks` on show no card.

    Where the dealer shows nothing, each column has a copy of the player's hands: they are played
    alike, but are worth what they are against the cards that she holds.
    """

    def __init__(
        self,
        game: Struct,
        choices: NDArray[np.uint16],
        draws: list[Draw],
        columns: Columns,
        rules: Rules,
    ) -> None:
        self._game, self._draws = game, len(draws)
        unasked = np.tile(np.arange(game["asks"]), (choices.shape[1], 1))
        play, early = (
            np.hstack([unasked, choices[at]]) for at in (layout.PLAY, layout.BEFORE_PEEK)
        )
        self._by_plane = np.take_along_axis(play, early, axis=1)
        """[plane of the count, state]: the state once any choice is made."""
        self._value = game["value"][: game["kinds"]]
        self._kind = np.searchsorted(self._value, range(_VALUES))
        self._tags = game["tag"][: game["kinds"]].astype(int)
        self._shown_tags = np.zeros(layout.COLUMNS, int)
        self._ace = columns.of[ACE, ACE]
        self._one_shown = rules.dealer_shows == 1
        self._fill_columns(columns)
        copies = 1 if rules.dealer_shows else max(columns) // 2 + 1
        first = {column.up.column: number for number, column in reversed(columns.items())}
        hands = [(first[draw.up] // 2 * 2, *(draw.split_hand or (1, 0, 0))) for draw in draws]
        self._hands = np.tile(np.array(hands, int).reshape(-1, 4), (copies, 1))
        self._hands[:, 0] += 2 * np.repeat(range(copies), len(draws))
        game["hands_apart"] = len(draws) * (copies > 1)
        game["dealer_positions"] = game["split"] + 1 + len(self._hands)
        self._insured = game["dealer_positions"] + game["split"] * game["dealer_states"]
        game["deal_positions"] = self._insured + game["split"]
        game["insurance_position"] = self._finished(game["insurance"], game["known"][self._ace])
        self._deals, ends = _deals(game, self._kind)
        self._tree = (len(ends) - 1) // (_VALUES - 1)
        tree = np.append(np.arange(1, self._tree), self._tree + ends)
        game["next_in_deal"][: self._tree] = tree.reshape(-1, _VALUES)
        self._size = game["deal_positions"] + self._tree + len(self._deals.columns)
        self.peeks = game["deal_positions"] + self._tree if self._one_shown else self._size

    def graph(self, count_after: CountAfter) -> tuple[Numbers, Floats]:
        """`after` and `pays`, as the solver takes them, for a round that begins at one count.

        A round's own cards move the count, and with it the plays, most of all in a small shoe.
        So each play is the one for the count after those of them that its position tells of.
        """
        game, insured = self._game, self._insured
        deal, dealer = game["deal_positions"], game["dealer_positions"]
        after, pays = np.zeros((self._size, _VALUES, 2), np.int32), np.zeros(self._size)
        endings, hands, drawing = game["split"], game["dealer_states"], game["dealer_drawing"]
        nets = game["pays"][:endings, :drawing] * game["tick"]
        pays[dealer:insured].reshape(endings, hands)[:, :drawing] = nets
        blackjack = game["dealer_dealt"][self._kind[0], self._kind[-1]]
        if blackjack < drawing:
            pays[insured:deal] = nets[:, blackjack] + nets[game["insurance"], blackjack]
        self._link_dealer(after[dealer:insured, :, 0].reshape(endings, hands, _VALUES))
        if len(self._hands):
            self._link_hands(after[endings + 1 : dealer], count_after)
        self._link_deal(after[deal:], count_after)
        return after, pays

    def _chosen(self, states: Numbers, counts: Numbers) -> Numbers:
        planes = np.clip(counts - self._game["lowest_plane_count"], 0, len(self._by_plane) - 1)
        chosen: Numbers = self._by_plane[planes, states]
        return chosen

    def _fill_columns(self, columns: Columns) -> None:
        game = self._game
        game["hole_waits"] = game["face_down"] == 1
        game["first_peeking_column"] = layout.COLUMNS if self._one_shown else 0
        game["ruled_out"] = _VALUES
        for (_, hole), number in columns.of.items():
            game["known"][number] = columns[number].known
            shown = np.array(columns[number].up.values, int) - ACE
            self._shown_tags[number] = self._tags[self._kind[shown]].sum()
            if columns[number].peeked and self._one_shown:
                game["ruled_out"][number - 1] = hole - ACE
                game["first_peeking_column"] = min(game["first_peeking_column"], number - 1)

    def _link_dealer(self, after: Numbers) -> None:
        """Hands are played after any peek, so a hole card that it ruled out is drawn again."""
        game, endings = self._game, np.arange(len(after))
        drawing = slice(game["dealer_drawing"], game["dealer_states"])
        drawn = game["dealer_draws"][drawing, self._kind]
        after[:, drawing] = self._finished(endings[:, None, None], drawn)
        played = endings[endings != game["insurance"]]
        for up, value in zip(game["known"], game["ruled_out"], strict=True):
            if value < _VALUES:
                after[played, up, value] = self._finished(played, up)

    def _link_hands(self, after: Numbers, count_after: CountAfter) -> None:
        game, (column, hands, waiting, kind) = self._game, self._hands.T[..., None]
        moves = game["moves"][game["split"] + 1 :][: self._draws, : len(self._value)]
        seen = self._shown_tags[column] + (hands > 1) * hands * self._tags[kind]
        moves = self._chosen(moves, count_after(seen[: self._draws] + self._tags))
        # Of a value's suits, most lead to the same state, which is then the median.
        by_value = np.split(moves, self._kind[1:], axis=1)
        states = np.column_stack([np.sort(each)[:, each.shape[1] // 2] for each in by_value])
        states = np.resize(states, after.shape[:2])
        after[..., 0] = self._position(states, column, hands, waiting, kind)
        # The split hands that wait are worth what the next of them is.
        waits = self._drawing(game["split_card"][0, column, hands, waiting - 1, kind], column)
        after[..., 1] = np.where((waiting > 0) & (states != game["split"]), waits, 0)

    def _link_deal(self, after: Numbers, count_after: CountAfter) -> None:
        """The deal is a tree: first cards, the upcard, second cards, and the hole card."""
        game, deals, tree = self._game, self._deals, self._tree
        after[:tree, :, 0] = game["deal_positions"] + game["next_in_deal"][:tree]
        columns, count = deals.columns, count_after(self._shown_tags[self._ace])
        held = (self._tags[deals.firsts] + self._tags[deals.seconds]).sum(axis=0)
        states = self._chosen(deals.states, count_after(self._shown_tags[columns] + held))
        ended = self._finished(states, deals.dealer)
        if not self._one_shown:
            insures = (count >= game["insure_from"][columns]) & (
                states != game["surrendered_early"]
            )
            ended = np.where(insures, self._insured + states, ended)
        elif count >= game["insure_from"][self._ace]:
            for hand in range(game["hands"]):  # Its insurance comes with its second card.
                width = _VALUES ** (game["hands"] + 1 + hand)
                level = after[(width - 1) // (_VALUES - 1) :][:width]
                by_upcard = level.reshape(_VALUES ** game["hands"], _VALUES, -1, 2)
                by_upcard[:, 0, :, 1] = game["insurance_position"]
        hands = np.where(columns % 2, ended, self._position(states, columns, 1, 0, deals.firsts))
        after[tree:, :, : game["hands"]] = np.moveaxis(hands, 0, -1)

    def _position(
        self,
        states: Numbers,
        column: Numbers,
        hands: Numbers | int,
        waiting: Numbers | int,
        kind: Numbers,
    ) -> Numbers:
        """Of hands in these states, whose first card is of that kind."""
        game, most = self._game, MAX_HANDS
        more = np.minimum(hands + 1, most), np.minimum(waiting + 1, most - 1)
        states = np.where(
            states == game["split"], game["split_card"][0, column, *more, kind], states
        )
        finished = self._finished(states, game["known"][column])
        return np.where(states < game["split"], finished, self._drawing(states, column))

    def _drawing(self, states: Numbers, column: Numbers) -> Numbers:
        position: Numbers = states + column // 2 * self._game["hands_apart"]
        return position

    def _finished(self, ending: Numbers, dealer: Numbers) -> Numbers:
        game = self._game
        position: Numbers = game["dealer_positions"] + ending * game["dealer_states"] + dealer
        return position


class _Deals(NamedTuple):
    """By [deal, hole card], and the first three by [hand] before that. Cards are kinds."""

    states: Numbers
    firsts: Numbers
    seconds: Numbers
    columns: Numbers
    dealer: Numbers


def _deals(game: Struct, kind: Numbers) -> tuple[_Deals, Numbers]:
    """The deals to one spot that wait for the hole card, and which each order of cards makes."""
    hands = game["hands"]
    cards = np.indices((_VALUES,) * (2 * hands + 1), np.uint8).reshape(2 * hands + 1, -1, 1)
    firsts, up, seconds = cards[:hands], cards[hands], cards[hands + 1 :]
    columns, dealer = (game[name][kind[up], kind] for name in ("column", "dealer_dealt"))
    switched = np.zeros((), int)
    if hands > 1:
        switched = game["switches"][0, columns, *firsts, seconds[0]] >> seconds[1] & 1
        seconds = np.where(switched, seconds[::-1], seconds)
    # The first and the second card are of different suits, where there are any.
    last_kind = np.append(kind[1:], game["kinds"]) - 1
    states = game["dealt"][switched, 0, columns, kind[firsts], last_kind[seconds]]
    if hands > 1:  # Of Switch's 100,000 deals, most come to the same two hands as another.
        made = np.sort(states * np.uint32(_VALUES) + firsts * (firsts == seconds), axis=0)
        rows = np.hstack([*made, up])
        whole_rows = rows.view(f"V{rows[0].nbytes}").ravel()
        _, kept, ends = np.unique(whole_rows, return_index=True, return_inverse=True)
    else:  # The order of the two cards makes no difference, and fewer rows are more often cached.
        low, high = np.sort([firsts[0], seconds[0]], axis=0)
        kept, ends = (
            np.arange(len(up)),
            np.ravel_multi_index((low, up, high), [_VALUES] * 3).ravel(),
        )
    held = kind[firsts[:, kept]], kind[seconds[:, kept]]
    return _Deals(states[:, kept], *held, columns[kept], dealer[kept]), ends
