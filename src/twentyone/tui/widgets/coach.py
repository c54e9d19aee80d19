"""Where the coach speaks: a headline, the reason, the figures, and the chart around the cell."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from twentyone.coach.decision import Evaluation
from twentyone.render.chart import render_chart
from twentyone.words.coaching import Remark

FEWEST_LINES, MOST_LINES = 5, 7
_WIDEST, _NARROWEST_BESIDE_CHART = 100, 36
_IN_FULL = 2
_SIGNS = {"right": "✓ ", "wrong": "✗ ", "warning": "! "}
_HEADLINES = {
    "plain": "bold on #263033",
    "right": "bold #9dffb0 on #263033",
    "hint": "bold #9fd4ff on #263033",
    "wrong": "bold #ffffff on #7a1f1f",
    "warning": "bold #000000 on #e6c866",
}


class BriefMistake(NamedTuple):
    """Another mistake of the round, in a line and in a few words."""

    headline: str
    brief: str


class CoachPanel(Widget):
    """Where room is short, it leaves out first the chart and then the reason."""

    evaluation: Evaluation | None = None
    """What the latest remark was about."""
    _remark = Remark("plain", "")
    _others: Sequence[BriefMistake] = ()

    def tell(
        self,
        remark: Remark,
        evaluation: Evaluation | None = None,
        others: Sequence[BriefMistake] = (),
    ) -> None:
        if (remark, evaluation, others) != (self._remark, self.evaluation, self._others):
            self._remark, self.evaluation, self._others = remark, evaluation, others
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(FEWEST_LINES, min(MOST_LINES, len(self._lines(width, MOST_LINES))))

    def render(self) -> Text:
        width, height = self.size
        margin = " " * max(0, (width - _WIDEST) // 2)
        return Text("\n").join(Text.assemble(margin, line) for line in self._lines(width, height))

    def _lines(self, width: int, height: int) -> list[Text]:
        width, remark = max(10, min(width, _WIDEST)), self._remark
        style = "bold reverse" if self.app.no_color else _HEADLINES[remark.mood]
        title = wrap(_SIGNS.get(remark.mood, "") + remark.headline, width - 2)
        top = [
            *self._mistake_lines(width),
            *(Text(f" {line}".ljust(width), style) for line in title),
        ]
        reason, room = _wrapped(remark.reason, width, "italic"), height - len(top)
        figures = _wrapped(remark.figures, width)
        beside_chart = self._beside_chart(width, room - len(reason))
        bodies = ([reason + beside_chart] if beside_chart else []) + [reason + figures]
        return top + next((body for body in bodies if len(body) <= room), figures)

    def _mistake_lines(self, width: int) -> list[Text]:
        lines = [f"✗ {other.headline}" for other in self._others]
        if len(lines) > _IN_FULL or any(len(line) > width - 2 for line in lines):
            unbroken = (f"✗ {other.brief}".replace(" ", "\0") for other in self._others)
            lines = [line.replace("\0", " ") for line in wrap("  ".join(unbroken), width - 2)]
        return [Text(f" {line}", "#ffb0a6") for line in lines]

    def _beside_chart(self, width: int, room: int) -> list[Text]:
        chart = _excerpt(self.evaluation, room) if self.evaluation else []
        left = width - max(map(len, chart), default=0) - 1
        if not chart or left < _NARROWEST_BESIDE_CHART:
            return []
        rows = zip_longest(_wrapped(self._remark.figures, left), chart, fillvalue=Text())
        return [Text.assemble(words, " " * (left - len(words)), cells) for words, cells in rows]


def _wrapped(words: str, width: int, style: str = "") -> list[Text]:
    return [Text(f" {line}", style) for line in wrap(words, width - 2, break_on_hyphens=False)]


def _excerpt(evaluation: Evaluation, height: int) -> list[Text]:
    """The chart's header, and the rows around the marked cell."""
    position = evaluation.position
    if not position.charted:
        return []
    row = position.row
    chart = render_chart(evaluation.chart, (row, position.up), kind=row.kind, rules=position.rules)
    lines = [line for line in chart.renderables if isinstance(line, Text)]
    head = [line for line in lines if line.style]
    rows = lines[len(head) :]
    marked = next((at for at, row in enumerate(rows) if "[" in row.plain), None)
    if marked is None:
        return []
    room = max(1, min(3, height - len(head)))
    first = max(0, min(marked - room // 2, len(rows) - room))
    return [*head, *rows[first : first + room]]
