"""The indices to play by: a published list, a file, or those generated for the game in hand."""

from dataclasses import asdict, replace
from functools import lru_cache

from twentyone.game.rules import Rules
from twentyone.strategy.count import Count
from twentyone.strategy.index_sources import IndicesLike, read_indices
from twentyone.strategy.indices import Indices
from twentyone.study.generated_indices import generated_indices
from twentyone.text.errors import InputError

GENERATED = "generated"

_PUBLISHED_FOR = Rules()
_NO_BEARING = (
    "double_on",
    "double_after_split",
    "max_hands",
    "resplit_aces",
    "hit_split_aces",
    "insurance",
    "penetration",
)
"""These rules may forbid a published index's play, but they do not move the index."""


def is_generated(source: IndicesLike | None) -> bool:
    return source is None or (isinstance(source, str) and source.strip().lower() == GENERATED)


def indices_for(source: IndicesLike | None, rules: Rules, count: Count | None) -> Indices:
    """The indices that `source` names. `None` and "generated" make them for this game and count."""
    if source is not None and not is_generated(source):
        indices = read_indices(source, count, rules.dealer_shows)
        indices.check_columns(rules)
        if count:
            indices.check_for(count.for_rules(rules))
        return indices
    if count is None:
        raise InputError("indices need a count, such as hi-lo")
    return _generated(rules, count.for_rules(rules))


@lru_cache(maxsize=64)
def _generated(rules: Rules, count: Count) -> Indices:
    found = generated_indices(rules, count)
    return Indices(tuple(one.play for one in found.plays), found.insurance)


def indices_note(source: IndicesLike | None, rules: Rules) -> str | None:
    """A warning, if `source` holds a published list that was made for other rules."""
    if source is None or is_generated(source) or not _moves_published_indices(rules):
        return None
    names = read_indices(source, shows=rules.dealer_shows).published
    if not names:
        return None
    return (
        f"{' and '.join(names)} {'were' if names[1:] else 'was'} made for Hi-Lo's true count, "
        f"six full decks, S17 and a peek. Under {rules} some of those plays may be wrong: "
        f"the indices called '{GENERATED}' fit these rules."
    )


def _moves_published_indices(rules: Rules) -> bool:
    usual = asdict(_PUBLISHED_FOR)
    alike = {name: usual[name] for name in _NO_BEARING}
    if rules.has_blackjacks:
        alike["blackjack_pays"] = usual["blackjack_pays"]
    if rules.surrender == "late":
        alike["surrender"] = usual["surrender"]
    return replace(rules, **alike) != _PUBLISHED_FOR
