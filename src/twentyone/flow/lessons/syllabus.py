"""Which lessons a game calls for, and what is in each."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from twentyone.api.advise import advise
from twentyone.api.trip import trip
from twentyone.exact.short_pay import FULL_PAY, has_its_own_pay
from twentyone.flow.lessons.stacking import Script, stack, with_suits
from twentyone.flow.lessons.steps import BET, Lesson, LessonStep, Page, Quiz
from twentyone.game.cards import ACE, TEN, UPCARDS, symbol
from twentyone.game.hand import Hand, is_soft, total
from twentyone.game.payout import Outcome
from twentyone.game.plays import (
    Action,
    allows_surrender,
    can_double,
    can_hit,
    can_split,
    offers_insurance,
)
from twentyone.game.rules import Rules
from twentyone.game.shorthand import read_shorthand
from twentyone.game.shown import ACE_UP, Shown
from twentyone.game.side_bets import KINDS
from twentyone.study.chart import simple_strategy
from twentyone.study.cut_card import shoe_ev, shoe_side_bet_ev
from twentyone.study.switching import switch_rule
from twentyone.text.errors import one_of

HIT, STAND, DOUBLE, SPLIT = Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT
SURRENDER, INSURE, DECLINE = Action.SURRENDER, Action.INSURE, Action.DECLINE
WIN, LOSE, BUST, PUSH = Outcome.WIN, Outcome.LOSE, Outcome.BUST, Outcome.PUSH
SHORT_PAY = "6:5"
TRIP_MONEY, TRIP_HOURS = 20 * BET, 3
_TRIPS = 10_000
"""Of each betting system. A chance is then right to half a point."""

_TAUGHT_IN = {DOUBLE: "double", SPLIT: "split", SURRENDER: "surrender", INSURE: "insurance"}
"""Until its lesson, a play is not offered."""

_OTHER_GAMES = {
    "spanish-21": ("bonuses", "rescue"),
    "free-bet": ("free-bets", "dealer-22"),
    "double-exposure": ("two-cards-seen",),
    "pontoon": ("pontoon",),
    "switch": ("switch",),
}

_Outline = Iterator[LessonStep | Script]
"""Steps, and scripts still to be stacked."""


def lesson_names(rules: Rules) -> list[str]:
    """In the order that they are taken. There is none on a play or a rule that the game lacks."""
    plays = plays_in(rules)
    doubles, splits = DOUBLE in plays, SPLIT in plays
    bonuses = rules.long_21_bonuses or rules.three_card_bonuses
    called_for = {
        "soft-hands": is_soft(Hand((ACE,)), rules),
        "hit-or-stand": HIT in plays and rules.dealer_shows == 1,
        "double": doubles,
        "split": splits,
        "surrender": SURRENDER in plays,
        "insurance": offers_insurance(ACE_UP, rules) and rules.dealer_shows == 1,
        "bonuses": bonuses
        or rules.player_21_wins
        or (rules.blackjack_always_wins and rules.dealer_shows == 1),
        "rescue": doubles and (rules.rescue or rules.double_any_cards or rules.max_doubles > 1),
        "free-bets": (doubles and rules.free_doubles) or (splits and rules.free_splits),
        "dealer-22": rules.dealer_22_pushes,
        "two-cards-seen": rules.dealer_shows == 2,
        "pontoon": rules.dealer_shows == 0 or rules.five_card_trick,
        "switch": rules.switch,
    }
    return [name for name in _OUTLINES if called_for.get(name, True)]


def course(rules: Rules) -> dict[str, Rules]:
    """Every lesson, with the rules that it is played under: these first, and then other games'."""
    lessons = dict.fromkeys(lesson_names(rules), rules)
    for game, names in _OTHER_GAMES.items():
        if names[0] not in lessons:
            lessons |= {name: read_shorthand(game) for name in names if name not in lessons}
    return lessons


def plays_in(rules: Rules) -> tuple[Action, ...]:
    """The plays that some hand may make."""
    offered = {
        HIT: can_hit(Hand((2, 3)), rules),
        STAND: True,
        DOUBLE: can_double(Hand((5, 6)), rules),
        SPLIT: can_split(Hand((8, 8)), rules),
        SURRENDER: allows_surrender(Shown.of(TEN), rules) and can_hit(Hand((2, 3)), rules),
    }
    return tuple(play for play, legal in offered.items() if legal)


@lru_cache(maxsize=64)
def plan_lesson(name: str, rules: Rules) -> Lesson:
    """The lesson with its hands stacked and its figures worked out. This loads NumPy."""
    outline = _OUTLINES[one_of("a lesson for these rules", name, lesson_names(rules))](rules)
    later = list(_OUTLINES)[list(_OUTLINES).index(name) + 1 :]
    taught = frozenset(play for play in Action if _TAUGHT_IN.get(play) not in later)
    steps = (stack(one, rules, taught) if isinstance(one, Script) else one for one in outline)
    return Lesson(name, rules, taught, tuple(step for step in steps if step))


def _examples(topic: str, *hands: str) -> Page:
    return Page(topic, hands=tuple(map(with_suits, hands)))


def _total_quiz(text: str, rules: Rules, *wrong: int) -> Quiz:
    """`wrong` are how far the other choices are from the right one."""
    cards = with_suits(text)
    points = total(Hand(tuple(card.value for card in cards)), rules)
    choices = tuple(str(points + off) for off in sorted((0, *wrong)))
    return Quiz("total", choices, str(points), cards)


def _soft_quiz(text: str, rules: Rules) -> Quiz:
    cards = with_suits(text)
    soft = is_soft(Hand(tuple(card.value for card in cards)), rules)
    return Quiz("softness", ("soft", "hard"), "soft" if soft else "hard", cards)


def _game(rules: Rules) -> _Outline:
    yield _examples("aim", "K 9", "8 5 Q")
    yield Script("first-stand", ("K Q / / 7 J",), (STAND,), WIN, guided=True)
    yield Script("first-hit", ("3 4 / 5 8 / 9 8", "A 4 / 4 / 9 8"), (HIT,), guided=True)
    yield _examples("dealer", "K 6", "K 7")
    yield Script("tie", ("K 9 / / 9 Q",), (STAND,))
    yield Page("long-run", figures={"basic": shoe_ev(rules)})


def _totals(rules: Rules) -> _Outline:
    yield _examples("values", "7", "K", "A")
    yield _total_quiz("Q 6", rules, -9, 2)
    yield _total_quiz("4 J 5", rules, 1, 2)
    yield _total_quiz("A 8", rules, -10, -1)
    if rules.has_blackjacks:
        yield Script("blackjack", ("A K / / 8 9",), ends=Outcome.BLACKJACK)
    yield Script("add-up", ("2 3 / 7 8 / 9 Q",), (HIT,))


def _soft_hands(rules: Rules) -> _Outline:
    yield _examples("soft", "A 6", "A 6 9")
    yield _soft_quiz("A 4 3", rules)
    yield _soft_quiz("A 7 K", rules)
    yield _total_quiz("A A 5", rules, -10, 10)
    yield Script("soft-draw", ("A 5 / 8 6 / 9 Q",), (HIT, HIT), guided=True)
    yield Script("soft-test", ("A 6 / 3 / 8 K",), (HIT,))


def _hit_or_stand(rules: Rules) -> _Outline:
    finishes = {symbol(up): advise(rules, "K 3", up).dealer for up in UPCARDS}
    yield Page("upcard", figures={up: odds.get("bust", 0.0) for up, odds in finishes.items()})
    weak = ("K 4 / / 6 Q 9", "K 6 / / 6 Q 9")
    yield Script("weak-upcard", weak, (STAND,), WIN, guided=True)
    yield Script("strong-upcard", ("Q 3 / 7 / 8 K",), (HIT,), guided=True)
    yield Script("your-call", ("9 6 / / 5 J 8", "9 7 / / 5 J 8"), (STAND,))
    yield Script("right-and-lost", ("J 5 / 9 / 7 K",), (HIT,), BUST)


def _double(rules: Rules) -> _Outline:
    yield _examples("double", "7 4", "7 4 9")
    yield Script("first-double", ("7 4 / 9 / 6 K 2", "6 4 / K / 6 K 2"), (DOUBLE,), guided=True)
    yield Script("your-call", ("5 3 / Q / 9 8",), (HIT,))
    yield Script("your-call", ("6 4 / K / 4 9 6", "8 3 / 9 / 5 9 5"), (DOUBLE,))
    yield Script("your-call", ("A 6 / 3 / 6 Q 7",), (DOUBLE,))


def _split(rules: Rules) -> _Outline:
    yield _examples("split", "8 8", "K Q")
    yield Script("first-split", ("8 8 / K Q / 7 J", "9 9 / K Q / 6 J A"), (SPLIT,), guided=True)
    yield Script("your-call", ("K Q / / 6 9 4",), (STAND,))
    aces = "split-aces" if rules.has_blackjacks and not rules.blackjack_after_split else "your-call"
    yield Script(aces, ("A A / K 9 / 5 Q 4", "A A / K 9 / 9 Q"), (SPLIT,), WIN)


def _surrender(rules: Rules) -> _Outline:
    yield _examples("surrender", "K 6")
    hopeless = ("K 6 / / Q J", "K 6 / / A 9", "K 7 / / A 9")
    yield Script("first-surrender", hopeless, (SURRENDER,), guided=True)
    yield Script("your-call", ("9 4 / 7 / 8 K",), (HIT,))


def _insurance(rules: Rules) -> _Outline:
    yield Page("insurance")
    yield Script("first-insurance", ("K 9 / / A 7",), (DECLINE,), guided=True)
    yield _examples("even-money", "A J")
    yield Script("insured-blackjack", ("A J / / A 8",), (DECLINE,), Outcome.BLACKJACK)


def _bonuses(rules: Rules) -> _Outline:
    yield Page("spanish")
    if rules.player_21_wins:
        yield Script("sure-21", ("9 5 / 7 / K 4 7",), (HIT,), WIN)
    paid = {"2 4 3 5 7": rules.long_21_bonuses, "6 7 8": rules.three_card_bonuses}
    if any(paid.values()):
        yield _examples("bonuses", *filter(paid.get, paid))
    if rules.long_21_bonuses:
        yield Script("long-21", ("2 4 / 6 2 7 / 9 K", "2 3 / 7 2 7 / 9 K"), (HIT,), Outcome.BONUS)
    if rules.three_card_bonuses:
        spades = ("6s 7s / 8s / 6h K 4", "6s 7s / 8s / 9h K")
        yield Script("three-card-21", spades, (HIT,), Outcome.BONUS)
    yield from _its_own_chart(rules)


def _its_own_chart(rules: Rules) -> _Outline:
    if rules.dealer_shows != 1:  # The ordinary chart has no column to look up.
        return
    evs = {name: shoe_ev(rules, name) for name in ("ordinary", "basic")}
    if evs["ordinary"] < evs["basic"]:
        yield Page("own-chart", figures=evs)


def _rescue(rules: Rules) -> _Outline:
    yield Page("more-doubles")
    if rules.double_any_cards:
        yield Script("late-double", ("2 3 / 6 9 / 5 K 3",), (HIT, DOUBLE))
    if rules.rescue:
        yield Script("rescue", ("7 4 / 4 / 9 K", "7 4 / 5 / 8 K"), (DOUBLE, SURRENDER), guided=True)
        yield Script("your-call", ("8 3 / 4 / 5 K 9",), (DOUBLE, STAND))
    if rules.max_doubles > 1:
        yield Script("your-call", ("6 3 / 2 9 / 6 K 2",), (DOUBLE, DOUBLE))


def _free_bets(rules: Rules) -> _Outline:
    yield Page("free-bets")
    if rules.free_doubles:
        yield Script("free-double", ("6 3 / 8 / K Q", "6 4 / 7 / 9 Q"), (DOUBLE,), LOSE, True)
    if rules.free_splits:
        yield Script("free-split", ("7 7 / K Q 3 / 8 J",), (SPLIT,), guided=True)


def _dealer_22(rules: Rules) -> _Outline:
    yield _examples("dealer-22", "6 K 6", "6 K 7")
    yield Script("pushed-by-22", ("K Q / / 6 J 6",), (STAND,), PUSH)
    yield Script("your-call", ("K 3 / 6 / 2 9 7", "K 2 / 7 / 2 9 7"), (HIT,))
    yield from _its_own_chart(rules)


def _two_cards_seen(rules: Rules) -> _Outline:
    yield _examples("two-cards-seen", "K 9", "K 6")
    yield Script("already-beaten", ("K 8 / 3 / Q 9",), (HIT,), guided=True)
    yield Script("tie-loses", ("K 7 / 4 / 9 8",), (HIT,))
    yield Script("stiff-dealer", ("K Q / J 9 / K 6 9",), (SPLIT,), guided=True)
    yield Script("your-call", ("5 4 / 8 / Q 5 9",), (DOUBLE,))
    yield Script("your-call", ("9 3 / / 8 6 K",), (STAND,))
    yield Page("its-price", figures={"basic": shoe_ev(rules)})


def _pontoon(rules: Rules) -> _Outline:
    yield _examples("pontoon", *["A K", "2 5 A 3 6", "K Q A"] * rules.five_card_trick)
    yield Script("nothing-seen", ("K 5 / / 8 6 Q", "K 7 / / 8 6 Q"), (STAND,), guided=True)
    yield Script("trick", ("2 3 / 4 3 5 / K Q",), ends=Outcome.TRICK, guided=True)
    if rules.hit_after_double:
        yield Script("hit-on", ("6 5 / 2 7 / K 9",), (DOUBLE,), WIN)
    yield Script("your-call", ("K 4 / 2 / 7 9 K", "K 6 / / 7 9 K"), (STAND,))
    yield Page("its-price", figures={"basic": shoe_ev(rules)})


def _switch(rules: Rules) -> _Outline:
    yield _examples("switch", "K 5", "6 Q")
    yield Script("first-switch", ("K 5 6 Q / 9 / 7 K",), (Action.SWITCH,), guided=True)
    yield Page("switch-rule", switch_rule=switch_rule(rules))
    yield Script("your-call", ("K Q 6 5 / 9 / 8 K",), (Action.KEEP,))
    yield Script("switched-21", ("A 6 4 K / 9 / 9 K",), (Action.SWITCH,), WIN)
    yield Page("its-price", figures={"basic": shoe_ev(rules)})


def _simple(rules: Rules) -> _Outline:
    strategy = simple_strategy(rules)
    evs = {name: shoe_ev(rules, name) for name in ("mimic", "simple", "basic")}
    yield Page("simple-steps", simple=strategy)
    yield Page("simple-cost", figures=evs)
    for deal in ("9 6 / / 4 Q 9", "8 3 / 8 / 7 K", "J 4 / 5 / 9 9", "8 8 / J 9 / 6 Q 7"):
        yield Script("by-the-steps", (deal,), simple=strategy)


def _signals(rules: Rules) -> _Outline:
    plays = plays_in(rules)
    yield Page("signals", signals=plays)
    if len(plays) > 1:
        for play in (STAND, *reversed(plays[2:4]), HIT):
            yield Quiz("signal", tuple(plays), play, signal=play)
    yield Page("manners")


def table_paying(pay: str, rules: Rules) -> Rules:
    """A game that has its own pay is never dealt at another, so the ordinary one stands in."""
    return replace(Rules() if has_its_own_pay(rules) else rules, blackjack_pays=pay)


def _bad_bets(rules: Rules) -> _Outline:
    if rules.has_blackjacks:
        tables = {pay: table_paying(pay, rules) for pay in (FULL_PAY, SHORT_PAY)}
        yield Quiz("table", (SHORT_PAY, FULL_PAY), FULL_PAY)
        yield Script("short-pay", ("A Q / / 9 8",), ends=Outcome.BLACKJACK, rules=tables[SHORT_PAY])
        yield Page("six-to-five", figures={pay: shoe_ev(table) for pay, table in tables.items()})
    evs = {name: shoe_side_bet_ev(rules, name) for name in KINDS if KINDS[name].fits(rules)}
    yield Page("side-bets", figures={"basic": shoe_ev(rules), **evs})


def _systems(rules: Rules) -> _Outline:
    played = trip(
        rules=rules,
        bankroll=TRIP_MONEY,
        bet=BET,
        hours=TRIP_HOURS,
        system="all",
        trips=_TRIPS,
        seed=21,
        workers=1,
    )
    broke = {one.system: one.chance_broke for one in played.systems}
    rivals = ("flat", "martingale")
    yield Page("martingale")
    yield Quiz("goes-broke", rivals, max(rivals, key=broke.__getitem__))
    yield Page("systems-broke", figures=broke)
    yield Page("systems-edge", figures={"basic": shoe_ev(rules)})


def _evening(rules: Rules) -> _Outline:
    yield Page("evening")
    yield Page("next", figures={"basic": shoe_ev(rules)})


_OUTLINES: dict[str, Callable[[Rules], _Outline]] = {
    "game": _game,
    "totals": _totals,
    "soft-hands": _soft_hands,
    "hit-or-stand": _hit_or_stand,
    "double": _double,
    "split": _split,
    "surrender": _surrender,
    "insurance": _insurance,
    "bonuses": _bonuses,
    "rescue": _rescue,
    "free-bets": _free_bets,
    "dealer-22": _dealer_22,
    "two-cards-seen": _two_cards_seen,
    "pontoon": _pontoon,
    "switch": _switch,
    "simple": _simple,
    "signals": _signals,
    "bad-bets": _bad_bets,
    "systems": _systems,
    "evening": _evening,
}
