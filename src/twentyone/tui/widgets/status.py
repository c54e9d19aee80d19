"""The line above the table: the money, the count and the shoe."""

from rich.text import Text
from textual.widget import Widget

from twentyone.flow.scene import Tray

_NARROWEST_SHOE, _WIDEST_SHOE = 6, 26


class Status(Widget):
    _facts = Text()
    _tray: Tray | None = None

    def show(self, facts: dict[str, str], tray: Tray | None) -> None:
        self._facts = Text("  ").join(
            Text.assemble(f"{label} " if label else "", (value, "bold #ffd75f"))
            for label, value in facts.items()
            if value
        )
        self._tray = tray
        self.refresh()

    def render(self) -> Text:
        room = self.size.width - len(self._facts)
        shoe = self._shoe(max(_NARROWEST_SHOE, min(_WIDEST_SHOE, room - len("  Shoe  312"))))
        return Text.assemble(self._facts, " " * max(2, room - len(shoe)), shoe)

    def _shoe(self, width: int) -> Text:
        """The cards still in the shoe are solid, and the cut card stands among them."""
        if (tray := self._tray) is None:
            return Text("Infinite deck")
        if not tray.cut:
            return Text("Shuffled every round")
        dealt, cut = (
            round(cards / tray.size * (width - 1)) for cards in (tray.size - tray.in_shoe, tray.cut)
        )
        cells = [("·", "#8a7b6c") if at < dealt else ("━", "#d9d4c3") for at in range(width - 1)]
        cells.insert(cut, ("┃", "bold #ff5f5f"))
        return Text.assemble("Shoe ", *cells, f" {tray.in_shoe:3}")
