"""A comparison as a picture: each game's SCORE, its win, and its ramp."""

import textwrap
from typing import TYPE_CHECKING

from twentyone.render.lettering import plot_text
from twentyone.render.simulation_plot import check_plot, save_plot
from twentyone.study.comparison import Comparison
from twentyone.text.errors import check_kind
from twentyone.text.files import FilePath
from twentyone.words import stakes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = ("#2b6cb0", "#dd6b20", "#2f855a", "#b83280", "#6b46c1", "#718096")
DASHES = ("-", "--", "-.", ":")
_RARE = 0.002


def plot_comparison(result: Comparison, path: FilePath) -> None:
    """Writes the picture as PNG, SVG or PDF. Needs the extra `plot`."""
    check_kind("result", result, Comparison, "what compare returns")
    check_plot(path)
    from matplotlib.figure import Figure

    games, best = result.games, result.games[0]
    figure = Figure(figsize=(12, max(4, 1.5 + 0.55 * len(games))), layout="constrained")
    score, win, ramps = figure.subplots(1, 3, width_ratios=[1, 1, 1.2])
    title = f"{best.count}, {best.indices or 'no'} indices, spread {stakes.spread_text(best)}"
    figure.suptitle(plot_text(title + "   (error bars: two standard errors)"), wrap=True)
    _bars(score, [(game.game_score or 0, game.game_score_standard_error) for game in games])
    _bars(win, [(game.win_per_hour, game.win_per_hour_standard_error) for game in games])
    labels = [
        "\n".join(map(plot_text, [*textwrap.wrap(f"{rank}. {name}", 28), stakes.dealt(game.rules)]))
        for rank, (name, game) in enumerate(zip(result.names, games, strict=True), start=1)
    ]
    score.set_yticks(range(len(games)), labels)
    win.set_yticks([])
    money = "$" if stakes.in_money(best) else "units"
    score.set_title("Game's SCORE")
    win.set_title(f"Win per hour, {money}")
    _ramps(ramps, result)
    ramps.set(title="Ramps", ylabel=f"Bet, {money}")
    save_plot(figure, path)


def _bars(panel: "Axes", figures: list[tuple[float, float | None]]) -> None:
    values, errors = [value for value, _ in figures], [2 * (error or 0) for _, error in figures]
    colours = [COLOURS[place % len(COLOURS)] for place in range(len(figures))]
    bars = panel.barh(range(len(figures)), values, 0.6, xerr=errors, color=colours, capsize=2)
    panel.bar_label(bars, [f"{value:,.2f}" if value else "none" for value in values], padding=4)
    panel.axvline(0, color="black", linewidth=0.6)
    panel.margins(x=0.3)
    panel.invert_yaxis()
    panel.grid(axis="x", alpha=0.25)


def _ramps(panel: "Axes", result: Comparison) -> None:
    for place, game in enumerate(result.games[: 2 * len(COLOURS)]):
        rows = game.by_count
        common = {count: row for count, row in rows.items() if row.frequency > _RARE} or rows
        panel.step(
            list(common),
            [row.bet_money * row.spots * game.rules.first_hands for row in common.values()],
            where="mid",
            color=COLOURS[place % len(COLOURS)],
            linestyle=DASHES[place % len(DASHES)],
            label=str(place + 1),
        )
    panel.set_xlabel(" or ".join(sorted(set(map(stakes.count_label, result.games)))).capitalize())
    panel.set_ylim(bottom=0)
    panel.grid(axis="y", alpha=0.25)
    panel.locator_params(axis="x", integer=True)
    panel.legend(loc="upper left", frameon=False)
