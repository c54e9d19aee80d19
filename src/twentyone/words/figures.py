"""How figures are written for people."""

from fractions import Fraction

from twentyone.text.numbers import whole_cents


def percent(share: float, places: int = 3, *, signed: bool = True) -> str:
    return f"{100 * share:{'+' if signed else ''}z.{places}f}%"


def chance_text(chance: float) -> str:
    """In whole percent, but never 0% or 100% for what does happen now and then."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 < chance < 1 else f"{chance:.0%}"


def money(amount: float | Fraction, *, signed: bool = False) -> str:
    """Such as $10, $7.50 or -$1,250."""
    cents = int(abs(whole_cents(amount)) * 100)
    digits = f"{cents // 100:,}" + (f".{cents % 100:02}" if cents % 100 else "")
    sign = "" if not cents else "-" if amount < 0 else "+" if signed else ""
    return f"{sign}${digits}"


def odds(pays: Fraction | str) -> str:
    """Such as "3 to 2", also for the text "3:2"."""
    if isinstance(pays, str):
        return pays.replace(":", " to ")
    return f"{pays.numerator} to {pays.denominator}"


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def signed_count(count: Fraction | int) -> str:
    return f"{float(count):+g}" if count else "0"
