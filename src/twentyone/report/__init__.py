"""Tables, plots and files for results."""

from twentyone.api.indices import write_indices
from twentyone.report.chart_output import write_chart
from twentyone.report.simulation_plot import plot_simulation

__all__ = ["plot_simulation", "write_chart", "write_indices"]
