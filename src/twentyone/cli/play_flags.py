"""The flags of `play` and `train` that change the remembered settings for one visit."""

from typing import TYPE_CHECKING

from twentyone.cli.option_flags import flags_of
from twentyone.flow.settings import CountSettings, Settings, TableSettings
from twentyone.flow.stake import StakeOptions
from twentyone.game.rules import Rules
from twentyone.strategy.index_sources import read_indices
from twentyone.strategy.ramp import ramp_or_file
from twentyone.strategy.ramp_text import names_a_file
from twentyone.study.index_choice import is_generated

if TYPE_CHECKING:

    class PlayFlags: ...

    class CountFlags: ...

else:
    PlayFlags = flags_of("PlayFlags", [StakeOptions, TableSettings, CountSettings])
    CountFlags = flags_of("CountFlags", [CountSettings])

NO_PLAY_FLAGS, NO_COUNT_FLAGS = PlayFlags(), CountFlags()


def flagged_settings(remembered: Settings, rules: Rules, **flags: object) -> Settings:
    """A count that is given is shown, indices are judged by, and a judge turns the coach on."""
    given = {name: value for name, value in flags.items() if value is not None}
    if "indices" in given:
        given.setdefault("judge", "count")
    if "judge" in given:
        given.setdefault("coach", True)
    if "count" in given and remembered.counting == "hide":
        given.setdefault("counting", "show")
    if names_a_file(bets := str(given.get("bets", ""))):
        given["bets"] = ramp_or_file(bets)
    source = str(given.pop("indices", ""))
    if source:
        count = remembered.overridden(given | {"rules": rules, "indices": "generated"}).target.count
        given["indices"] = (
            "generated" if is_generated(source) else read_indices(source, count, rules.dealer_shows)
        )
    return remembered.overridden(given | {"rules": rules})
