"""The reference figures, and random rules, for every test to draw on."""

import csv
from pathlib import Path

from hypothesis import strategies as st

from twentyone import Rules, read_rules
from twentyone.game.errors import RulesError
from twentyone.game.rules import FIELDS

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "tests" / "reference"
CHARTS = REFERENCE / "charts"


def reference(name):
    """The rows of a reference file. `read_rules` reads their `rules` column."""
    with (REFERENCE / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


VARIANT_FIELDS = list(FIELDS)[list(FIELDS).index("pip_tens") :]


def variant(row):
    """The rules of a row that names a `game`, and what differs from it."""
    return read_rules(row["game"], **dict(word.split("=") for word in row["rules"].split()))


def _unless_they_clash(**fields):
    """The rules that need an upcard, a hole card or hands as dealt give way."""
    if fields["dealer_shows"] != 1:
        fields["hole_card"] = "peek"
    try:
        return Rules(**fields)
    except RulesError:
        return Rules(**fields | {"surrender": "late"})


def any_game(**fixed):
    """Rules with every field at random, but for the strategies given by name."""
    fields = {
        **{name: st.sampled_from(rule.offered) for name, rule in FIELDS.items()},
        "decks": st.sampled_from([1, 1, 2, 6, 12, "infinite"]),
        "blackjack_pays": st.sampled_from(["3:2", "6:5", "1:1", "100:7", "none"]),
        "max_hands": st.sampled_from([4, 3, 2, 1]),
        "charlie": st.none() | st.integers(3, 10),
        "max_cards": st.none() | st.none() | st.integers(2, 11),
        "penetration": st.sampled_from([0, 0.5, 0.75, 0.95]),
        "dealer_shows": st.sampled_from([1, 1, 0, 2]),
        "must_hit_under": st.none() | st.integers(12, 17),
        "switch": st.sampled_from([False, False, False, True]),
    }
    return st.builds(_unless_they_clash, **(fields | fixed))


def any_rules(**fixed):
    """The same for ordinary blackjack, without the fields of the other games."""
    return any_game(**({name: st.just(FIELDS[name].default) for name in VARIANT_FIELDS} | fixed))
