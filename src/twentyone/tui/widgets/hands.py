"""Hands of cards on the felt."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.widget import Widget

from twentyone.tui import cards
from twentyone.tui.cards import ShownCards

CAPTION_LINES = 2
_GAP = 2
_ROOMY_GAP = 6


class CaptionedHand(NamedTuple):
    """`brief` replaces `caption` at a crowded table. A `parted` hand has a line before it."""

    cards: ShownCards
    caption: tuple[Text, Text] = (Text(), Text())
    brief: tuple[Text, Text] | None = None
    parted: bool = False


class PlayerHands(Widget):
    """Hands side by side, overlapped no more than they must be, each above its caption."""

    _spots: Sequence[CaptionedHand] = (CaptionedHand(()),)

    def show(self, *spots: CaptionedHand) -> None:
        self._spots = spots
        self.refresh()

    def render(self) -> Text:
        size = cards.size_for(self.size.height - CAPTION_LINES)
        briefly = [spot._replace(caption=spot.brief or spot.caption) for spot in self._spots]
        for spots in (self._spots, briefly):
            blocks = zip(_fitted(spots, size, self.size.width), spots, strict=True)
            columns = [_column([*block, *spot.caption]) for block, spot in blocks]
            spare = self.size.width - sum(len(column[0]) for column in columns)
            if spare >= _GAP * (len(columns) - 1):
                break
        least = _GAP if spare >= _GAP * (len(columns) - 1) else 1
        gap = max(least, min(_ROOMY_GAP, spare // (len(columns) + 1)))
        lines = columns[0]
        for column, spot in zip(columns[1:], spots[1:], strict=True):
            between = (("┊" if spot.parted else "").center(gap), "#9ccbb0")
            lines = [Text.assemble(a, between, b) for a, b in zip(lines, column, strict=True)]
        return _centred(lines, self.size.width)


class DealerHand(Widget):
    """One hand with its caption beside it, which saves two lines."""

    _spot = CaptionedHand(())

    def show(self, spot: CaptionedHand) -> None:
        self._spot = spot
        self.refresh()

    def render(self) -> Text:
        size = cards.size_for(self.size.height)
        margin = max(len("blackjack"), *map(len, self._spot.caption)) + 2
        (block,) = _fitted(
            [self._spot._replace(caption=CaptionedHand(()).caption)], size, self.size.width - margin
        )
        balance = min(margin, self.size.width - margin - max(map(len, block)))
        captions = dict(enumerate(self._spot.caption, start=(size.height - 1) // 2))
        lines = []
        for row, line in enumerate(_column(block)):
            caption = captions.get(row, Text()).copy()
            caption.align("right", margin - 2)
            lines.append(Text.assemble(caption, "  ", line, " " * balance))
        return _centred(lines, self.size.width)


def _fitted(spots: Sequence[CaptionedHand], size: cards.Size, width: int) -> list[list[Text]]:
    room = width - _GAP * (len(spots) - 1)
    # Beside other hands, cards overlap, so that it is plain which hand each belongs to.
    for step in size.steps[1:] if len(spots) > 1 else size.steps:
        needs = (
            max(cards.spread_width(len(spot.cards), size, step), *map(len, spot.caption))
            for spot in spots
        )
        if sum(needs) <= room:
            return [cards.draw(spot.cards, size, step) for spot in spots]
    share, step = room // len(spots), size.steps[-1]
    return [
        cards.draw(spot.cards, size, step)
        if cards.spread_width(len(spot.cards), size, step) <= share
        else cards.listed(spot.cards, share, size.height)
        for spot in spots
    ]


def _column(lines: list[Text]) -> list[Text]:
    width, padded = max(map(len, lines)), [Text.assemble(line) for line in lines]
    for line in padded:
        line.align("center", width)
    return padded


def _centred(lines: list[Text], width: int) -> Text:
    margin = " " * ((width - len(lines[0])) // 2)
    return Text("\n").join(Text.assemble(margin, line) for line in lines)
