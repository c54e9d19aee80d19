"""The whole chart, over the table or the drill."""

from concurrent.futures import Future

from rich.console import Group
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from twentyone.coach.decision import Evaluation
from twentyone.game.rules import Rules
from twentyone.render.chart import render_chart
from twentyone.render.tables import render_block
from twentyone.study.chart import StrategyChart
from twentyone.tui.app import POLL_SECONDS
from twentyone.tui.widgets.keys import Keys, Offer
from twentyone.words.chart import how_to_read
from twentyone.words.short_pay import short_pay_warning
from twentyone.words.switching import rule_blocks


class ChartScreen(ModalScreen[None]):
    """Basic strategy for `rules`, with the cell that `about` is about marked."""

    def __init__(
        self, rules: Rules, chart: Future[StrategyChart], about: Evaluation | None
    ) -> None:
        super().__init__()
        self._rules, self._chart = rules, chart
        position = about.position if about and about.position.rules == rules else None
        self._mark = (position.row, position.up) if position and position.charted else None

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            if warning := short_pay_warning(self._rules):
                yield Static(warning, markup=False)
            if self._rules.dealer_shows != 1:
                yield Static(how_to_read(self._rules), markup=False)
            yield Static("The coach is warming up.", id="chart", markup=False)
        yield Keys(classes="quiet")

    def on_mount(self) -> None:
        self.query_one(Keys).show(Offer("escape", "Back"), note=f"Basic strategy for {self._rules}")
        self._timer = self.set_interval(POLL_SECONDS, self._poll)
        self._poll()

    def on_key(self, event: events.Key) -> None:
        if self.is_active and event.key in ("escape", "enter", "f3"):
            self.dismiss()

    def _poll(self) -> None:
        if self._chart.done():
            self._timer.stop()
            place = self.query_one("#chart", Static)
            if error := self._chart.exception():
                place.update(str(error))
            else:
                basic = self._chart.result()
                blocks = ["", *rule_blocks(basic.switching)] if basic.switching else []
                chart = render_chart(basic.chart, self._mark, rules=self._rules)
                place.update(Group(chart, *map(render_block, blocks)))
