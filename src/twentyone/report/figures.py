"""How figures and tables are written for people."""

from collections.abc import Iterable
from fractions import Fraction

from rich import box
from rich.table import Table
from rich.text import Text

from twentyone.game.rules import Rules


def percent(share: float, places: int = 3, *, signed: bool = True) -> str:
    return f"{100 * share:{'+' if signed else ''}z.{places}f}%"


def money(amount: float | Fraction, *, signed: bool = False) -> str:
    """Such as $10, $7.50 or -$1,250."""
    cents = round(abs(Fraction(amount)) * 100)
    digits = f"{cents // 100:,}" + (f".{cents % 100:02}" if cents % 100 else "")
    sign = "" if not cents else "-" if amount < 0 else "+" if signed else ""
    return f"{sign}${digits}"


def odds(pays: Fraction) -> str:
    return f"{pays.numerator} to {pays.denominator}"


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def signed_count(count: Fraction | int) -> str:
    return f"{float(count):+g}" if count else "0"


def heading(title: str, rules: Rules) -> Text:
    """A report's first line, which says what rules it assumed."""
    return Text.assemble((title, "bold"), f"  {rules}")


def facts(rows: Iterable[tuple[str, str]]) -> Table:
    """Labels and their values, side by side."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in rows:
        grid.add_row(Text(label), Text(value))
    return grid


def table(headers: Iterable[str], rows: Iterable[Iterable[str]], *, words: int = 1) -> Table:
    """A table whose first `words` columns are text, and whose others are figures."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, header in enumerate(headers):
        grid.add_column(header, justify="left" if place < words else "right", overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid
