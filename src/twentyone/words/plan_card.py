"""What a counter's card says beside its chart: the count, the bets and the indices."""

from twentyone.game.plays import Action
from twentyone.game.shown import COLUMN_NAMED
from twentyone.strategy.indices import Index
from twentyone.strategy.rows import ROW_NAMED, counts_cards
from twentyone.study.plan import Plan
from twentyone.words.chart import CardWords, card_words
from twentyone.words.counting import tags_line
from twentyone.words.figures import signed_count
from twentyone.words.plan import insures_seen_ten, plan_facts

_LETTERS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
}
_HOW_TO_READ = [
    "An index overrules the chart: make its play at that count or more. With no “else”, under it "
    "take the chart's next choice.",
    "R surrender comes first, then P split, D double, S stand or H hit.",
]


def plan_card(plan: Plan) -> CardWords:
    facts = dict(plan_facts(plan))
    words = card_words("chart", plan.rules)
    insurance = words.insurance
    if insurance and plan.indices.insurance is not None:
        insurance = f"Take insurance from {signed_count(plan.indices.insurance)}."
    if insures_seen_ten(plan.indices, plan.rules):
        insurance = "Take insurance when the hole card is a ten."
    indices = list(map(_index_line, sorted(plan.indices.plays, key=_place_on_the_chart)))
    if indices and counts_cards(plan.rules):
        indices.insert(0, "An index for a plain total is for two cards only.")
    sections = {
        "Count": [f"{facts.pop('Count')}.", tags_line(plan.count)],
        "Bets": facts.pop("Bets").split(", "),
        "The plan": [f"{label}: {text}" for label, text in facts.items()],
        "Indices": [*_HOW_TO_READ, *indices] if indices else [],
    }
    filled = {title: lines for title, lines in sections.items() if lines}
    return words._replace(title=plan.name, insurance=insurance, sections=filled)


def _place_on_the_chart(play: Index) -> tuple[int, int]:
    return list(ROW_NAMED).index(str(play.hand)), list(COLUMN_NAMED).index(play.up.column_name)


def _index_line(play: Index) -> str:
    """Such as "16 v T: S ≥ 0, else H"."""
    against = f" v {play.up.heading}" if play.up.values else ""
    hand = str(play.hand).removeprefix("hard ") + against
    below = f", else {_LETTERS[play.below]}" if play.below else ""
    return f"{hand}: {_LETTERS[play.action]} ≥ {signed_count(play.index)}{below}"
