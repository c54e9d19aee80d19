"""The other players' hands, beside the dealer."""

from rich.text import Text
from textual.widget import Widget

from twentyone.tui import cards
from twentyone.tui.cards import ShownCards

Neighbour = tuple[tuple[ShownCards, str], ...]
"""The cards and the total of each of one player's hands."""


class Neighbours(Widget):
    """A counter must see every card, so where room is short the totals go, and then the suits."""

    _seated: tuple[Neighbour, ...] = ()

    def show(self, *seated: Neighbour) -> None:
        if seated != self._seated:
            self._seated = seated
            self.refresh()

    def render(self) -> Text:
        width, height = max(1, self.size.width), self.size.height
        for totals, suits in ((True, True), (False, True), (False, False)):
            players = [_written(player, totals, suits, width) for player in self._seated]
            lines = [line for player in players for line in player.wrap(self.app.console, width)]
            if len(lines) <= height:
                break
        roomy = 2 * len(players) - 1 <= height and len(lines) == len(players)
        return Text("\n\n" if roomy else "\n").join(lines)


def _written(player: Neighbour, totals: bool, suits: bool, width: int) -> Text:
    hands = []
    for held, total in player:
        names = Text(" " if suits else "").join(cards.named(card, suit=suits) for card in held)
        hands.append(Text.assemble(names, f" {total}" if totals else ""))
    line = Text(" / " if suits else "/").join(hands)
    # A total must not wrap away from its cards.
    return Text(" /\n").join(hands) if totals and len(line) > width else line
