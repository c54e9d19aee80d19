"""Trips as a picture: how their results are spread, for each betting system."""

from twentyone.render.lettering import plot_text
from twentyone.render.simulation_plot import GREEN, RED, check_plot, save_plot
from twentyone.study.trips import Trips
from twentyone.text.errors import check_kind
from twentyone.text.files import FilePath
from twentyone.words import trips as words
from twentyone.words.figures import chance_text


def plot_trips(result: Trips, path: FilePath) -> None:
    """Writes the picture as PNG, SVG or PDF. Needs the extra `plot`."""
    check_kind("result", result, Trips, "what trip returns")
    check_plot(path)
    from matplotlib.figure import Figure

    columns = 1 if len(result.systems) < 4 else 2
    rows = -(-len(result.systems) // columns)
    figure = Figure(figsize=(4 + 4 * columns, 2 + 2 * rows), layout="constrained")
    setup = dict(words.setup(result))
    figure.suptitle(plot_text(f"{result.rules}: {setup['Money']}; {setup['Length']}"), wrap=True)
    for place, trips in enumerate(result.systems, start=1):
        panel, bars = figure.add_subplot(rows, columns, place), trips.distribution
        panel.bar(
            [bar.low for bar in bars],
            [100 * bar.chance for bar in bars],
            0.94 * (bars[0].high - bars[0].low),
            align="edge",
            color=[RED if bar.low < 0 else GREEN for bar in bars],
        )
        name = result.count if result.bets and result.count else words.system_name(trips.system)
        chances = (chance_text(chance) for chance in (trips.chance_broke, trips.chance_ahead))
        panel.set_title("{}: broke {}, ahead {}".format(name, *chances), fontsize="medium")
        panel.set(xlabel="Result, $", ylabel="Trips, %")
        panel.xaxis.set_major_formatter("{x:+,.0f}")
        panel.grid(axis="y", alpha=0.25)
    save_plot(figure, path)
