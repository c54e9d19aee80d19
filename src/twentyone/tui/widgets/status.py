"""The line above the table: the money, the count and the shoe."""

from rich.text import Text
from textual.widget import Widget

from twentyone.game.cards import DECK
from twentyone.game.rules import Rules

_NARROWEST_SHOE, _WIDEST_SHOE = 6, 26


class Status(Widget):
    _facts = Text()
    _rules = Rules()
    _left: int | None = None

    def show(self, facts: dict[str, str], rules: Rules, cards_left: int | None) -> None:
        self._facts = Text("  ").join(
            Text.assemble(f"{label} " if label else "", (value, "bold #ffd75f"))
            for label, value in facts.items()
            if value
        )
        self._rules, self._left = rules, cards_left
        self.refresh()

    def render(self) -> Text:
        room = self.size.width - len(self._facts)
        shoe = self._shoe(max(_NARROWEST_SHOE, min(_WIDEST_SHOE, room - len("  Shoe  312"))))
        return Text.assemble(self._facts, " " * max(2, room - len(shoe)), shoe)

    def _shoe(self, width: int) -> Text:
        """The cards still in the shoe are solid, and the cut card stands among them."""
        if self._rules.decks == "infinite" or self._left is None:
            return Text("Infinite deck")
        if not self._rules.cut:
            return Text("Shuffled every round")
        full = self._rules.decks * len(DECK)
        dealt, cut = (
            round(cards / full * (width - 1)) for cards in (full - self._left, self._rules.cut)
        )
        cells = [("·", "#8a7b6c") if at < dealt else ("━", "#d9d4c3") for at in range(width - 1)]
        cells.insert(cut, ("┃", "bold #ff5f5f"))
        return Text.assemble("Shoe ", *cells, f" {self._left:3}")
