"""The simple strategy in words."""

from twentyone.coach.decision import Position
from twentyone.game.cards import ACE, TEN, UPCARDS
from twentyone.game.hand import TWENTY_ONE
from twentyone.game.plays import Action, offers_insurance
from twentyone.game.rules import Rules
from twentyone.game.shown import ACE_UP, LAYOUTS, SEEN_21, Shown
from twentyone.strategy.simple import SimpleStep, step_for
from twentyone.study.chart import SimpleStrategy
from twentyone.words.figures import money, percent
from twentyone.words.hand_words import play_after

TAKE_THE_FIRST = "Take the first rule that fits, if the table allows that play"

_UPCARD_NAMES = {"T": "10", "A": "ace"}
_PAIR_NAMES = {ACE: "aces", TEN: "tens"}
_PER = 100


def insurance_advice(rules: Rules) -> str:
    """It goes with every chart and list of steps, where insurance is offered."""
    if not offers_insurance(ACE_UP, rules):
        return ""
    if rules.dealer_shows == 2:
        return "Take insurance only when you see that the dealer has blackjack."
    return "Never take insurance or even money."


def steps_in_words(strategy: SimpleStrategy) -> list[str]:
    """A sentence for each step, in the order that they are tried. The last fits every hand."""
    rules = strategy.rules
    plays_on = rules.plays_on_after_double
    undoubled = [_sentence(step) for step in strategy.steps if not step.doubled]
    doubled = [_after_a_double(strategy)] if plays_on and rules.double_on != "none" else []
    return [*doubled, *undoubled, "Otherwise, hit." if undoubled else "Hit."]


def _after_a_double(strategy: SimpleStrategy) -> str:
    rules, plays = strategy.rules, [_play(step) for step in strategy.steps if step.doubled]
    last = "stand"
    if rules.hit_after_double and rules.must_hit_under:
        last = f"stand on {rules.must_hit_under} or more"
    return f"Once you have doubled: {'; '.join([*plays, f'otherwise {last}' if plays else last])}."


def _sentence(step: SimpleStep) -> str:
    """Such as "Double hard 10 or 11 against 2 to 9."."""
    return f"On a free hand, {_play(step)}." if step.free else f"{_play(step)}.".capitalize()


def _play(step: SimpleStep) -> str:
    if step.kind == "lead":
        lead = step.numbers[0]
        enough = {0: "level or ahead", 1: "ahead"}.get(lead, f"{lead} or more ahead")
        return f"against a dealer who must stand, stand as soon as you are {enough}"
    verb = "stand on" if step.action is Action.STAND else play_after(step.action, step.doubled)
    verb = f"with {step.cards} or more cards, {verb}" if step.cards else verb
    hands = _pairs(step.numbers) if step.kind == "pair" else _totals(step)
    if step.ups in LAYOUTS:
        return f"{verb} {hands}"
    against = f"against {_shown(step.ups)}"
    # After a list of pairs that are left out, the upcards would seem to belong to those.
    return f"{against}, {verb} {hands}" if "but" in hands else f"{verb} {hands} {against}"


def _shown(ups: tuple[Shown, ...]) -> str:
    """Such as "2 to 9", or "hard 4 to 6 and soft 12 to 16"."""
    totals: dict[str, list[str]] = {}
    for up in ups:
        kind, _, name = up.column_name.rpartition(" ")
        totals.setdefault("hard" if up == SEEN_21 else kind, []).append(name)
    runs = (
        f"{kind} {_run([_UPCARD_NAMES.get(n, n) for n in each])}" for kind, each in totals.items()
    )
    return " and ".join(runs).strip()


def step_taken(strategy: SimpleStrategy, position: Position) -> str:
    """The words of the step that decides a position."""
    if position.about_insurance:
        return insurance_advice(position.rules)
    if position.doubles:
        return _after_a_double(strategy)
    step = step_for(strategy.steps, position.row, position.up, position.plays, position.rules)
    return _sentence(step) if step else "When no other rule fits, hit."


def cost_in_words(ev: float, basic_ev: float) -> str:
    """What the steps give up, against the full chart."""
    edges = (
        f"Playing by these rules you {_fare(ev)} of what you bet, on average. "
        f"By the full chart you {_fare(basic_ev)}."
    )
    if (cost := round(_PER * (basic_ev - ev), 2)) <= 0:
        return edges
    return f"{edges} So they cost ${cost:.2f} for each {money(_PER)} that you bet."


def _fare(ev: float) -> str:
    return f"{'lose' if ev < 0 else 'win'} {percent(abs(ev), signed=False)}"


def cards_of(value: int) -> str:
    """Such as "aces" or "8s"."""
    return _PAIR_NAMES.get(value, f"{value}s")


def _totals(step: SimpleStep) -> str:
    kind, totals = step.kind, step.numbers
    if step.doubled and step.action is Action.HIT:
        return f"any {kind} total" if totals[-1] == TWENTY_ONE else f"{kind} {totals[-1]} or less"
    if totals[-1] == TWENTY_ONE:
        return f"{kind} {totals[0]} or more"
    return f"{kind} {_run(list(map(str, totals)))}"


def _pairs(values: tuple[int, ...]) -> str:
    def named(some: list[int]) -> str:
        *others, last = map(cards_of, some)
        return f"{', '.join(others)} and {last}" if others else last

    left_out = sorted(set(UPCARDS) - set(values))
    if len(left_out) > len(UPCARDS) // 3:
        return named(list(values))
    return f"every pair but {named(left_out)}" if left_out else "every pair"


def _run(names: list[str]) -> str:
    if len(names) == 1:
        return f"{'an' if names[0] == 'ace' else ''} {names[0]}".strip()
    return f"{names[0]} {'or' if len(names) == 2 else 'to'} {names[-1]}"
