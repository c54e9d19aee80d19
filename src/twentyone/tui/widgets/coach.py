"""Where the coach speaks: a headline, a sentence, and the chart around the cell in question."""

from typing import Literal

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from twentyone.coach.decision import Appraisal
from twentyone.report.chart import render_chart

Mood = Literal["plain", "right", "wrong", "hint", "warning"]
_SIGNS = {"right": "✓ ", "wrong": "✗ ", "warning": "! "}


class Excerpt(Widget):
    """As many of the chart's rows as fit, around the marked cell."""

    appraisal: Appraisal | None = None

    def render(self) -> Text:
        if self.appraisal is None:
            return Text()
        position = self.appraisal.position
        chart = render_chart(
            self.appraisal.chart, (position.row, position.up), kind=position.row.kind
        )
        header, *rows = (line for line in chart.renderables if isinstance(line, Text))
        room = max(1, self.size.height - 1)
        marked = next(at for at, row in enumerate(rows) if "[" in row.plain)
        first = max(0, min(marked - room // 2, len(rows) - room))
        return Text("\n").join([header, *rows[first : first + room]])


class CoachPanel(Widget):
    mood: Mood = "plain"
    appraisal: Appraisal | None = None
    """What the latest remark was about."""

    def compose(self) -> ComposeResult:
        yield Static(id="headline", markup=False)
        with Horizontal():
            yield Static(id="reason", markup=False)
            yield Excerpt()

    def say(
        self, mood: Mood, headline: str, reason: str = "", appraisal: Appraisal | None = None
    ) -> None:
        self.mood, self.appraisal = mood, appraisal
        title, excerpt = self.query_one("#headline", Static), self.query_one(Excerpt)
        title.set_classes(mood)
        title.update(_SIGNS.get(mood, "") + headline, layout=False)
        self.query_one("#reason", Static).update(reason, layout=False)
        charted = appraisal is not None and not appraisal.position.about_insurance
        excerpt.appraisal = appraisal if charted else None
        excerpt.display = charted
        excerpt.refresh()
