"""The rules, written on the felt."""

from rich.text import Text
from textual.widget import Widget

from twentyone.game.rules import Rules
from twentyone.report.felt import main_rules, other_rules

_BETWEEN = " · "


class Legend(Widget):
    _rules = Rules()

    def show(self, rules: Rules) -> None:
        if rules != self._rules:
            self._rules = rules
            self.refresh()

    def render(self) -> Text:
        """In words where there is room for them all, and otherwise in shorthand."""
        main = [Text(line.upper(), "bold #e6c866") for line in self._lines(main_rules(self._rules))]
        lines = main + [Text(line) for line in self._lines(other_rules(self._rules))]
        if len(lines) > self.size.height:
            lines = [*main[: self.size.height - 1], Text(str(self._rules))]
        return Text("\n").join(lines)

    def _lines(self, phrases: list[str]) -> list[str]:
        lines = phrases[:1]
        for phrase in phrases[1:]:
            if len(lines[-1] + _BETWEEN + phrase) <= self.size.width:
                lines[-1] += _BETWEEN + phrase
            else:
                lines.append(phrase)
        return lines
