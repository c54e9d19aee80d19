"""The pages on what the game costs, and on going to a casino. Their figures are computed."""

from collections.abc import Callable
from fractions import Fraction

from twentyone.exact.short_pay import FULL_PAY, has_its_own_pay, short_pay_cost
from twentyone.flow.lessons.evening import RISK, Evening
from twentyone.flow.lessons.steps import BET, Page
from twentyone.flow.lessons.syllabus import SHORT_PAY, TRIP_HOURS, TRIP_MONEY, table_paying
from twentyone.game.cards import ACE, TEN
from twentyone.game.payout import INSURANCE_PAYS, INSURANCE_STAKE
from twentyone.game.plays import Action
from twentyone.game.rules import Rules
from twentyone.game.side_bets import KINDS
from twentyone.study.pace import table_pace
from twentyone.words import switching
from twentyone.words.chart import when_to_insure
from twentyone.words.figures import chance_text, counted, money, odds, percent
from twentyone.words.hand_words import dealer_busts
from twentyone.words.lesson_text import Bar, StepText, on_the_bet
from twentyone.words.reasons import chance
from twentyone.words.short_pay import short_pay_warning
from twentyone.words.simple import cost_in_words, steps_in_words
from twentyone.words.trips import system_name

SIGNALS = {
    Action.HIT: "Tap the felt behind your cards.",
    Action.STAND: "Wave a flat hand over your cards.",
    Action.DOUBLE: "Put a second bet beside the first, and show one finger.",
    Action.SPLIT: "Put a second bet beside the first, and show two fingers apart.",
    Action.SURRENDER: "Draw a line behind your bet with a finger, and say the word.",
}
_LOSSES_SHOWN = 6
_UPCARDS = {"T": "10", "A": "Ace"}
_PLAYERS = {"mimic": "Playing like the dealer", "simple": "These rules", "basic": "The full chart"}


def evening_in_words(evening: Evening) -> tuple[str, ...]:
    one_in = round(1 / RISK)
    fares = "lose" if evening.mean < 0 else "win"
    return (
        f"{money(evening.bring)} lasts all {counted(evening.rounds, 'round')} on about "
        f"{one_in - 1} evenings in {one_in}. On average you {fares} {money(abs(evening.mean))}.",
        f"Luck is much larger than that. On {one_in // 2 - 1} evenings in {one_in // 2} you end "
        f"between {_dollars(evening.low)} and {_dollars(evening.high)}, and you go home ahead "
        f"{percent(evening.ahead, 0, signed=False)} of the time.",
    )


def _dollars(amount: float) -> str:
    return f"{money(round(abs(amount)))} {'down' if amount < 0 else 'up'}"


def _bets_an_hour(rules: Rules) -> int:
    return round(rules.first_hands * table_pace(hands=rules.first_hands))


def _an_hour(rules: Rules) -> str:
    return f"an hour, at {_bets_an_hour(rules)} bets of {money(BET)}"


def _hourly(ev: float, rules: Rules) -> float:
    """What an hour loses."""
    return -ev * float(BET) * _bets_an_hour(rules)


def _bar(label: str, ev: float, rules: Rules, *, ours: bool = False) -> Bar:
    lost = _hourly(ev, rules)
    return Bar(label, max(0, lost), f"{'wins ' if lost < 0 else ''}${abs(lost):,.2f}", ours)


def _house_wins(ev: float, rules: Rules) -> str:
    if ev < 0:
        return (
            "Even with basic strategy, the house edge at this table is "
            f"{percent(-ev, 2, signed=False)}. That is {money(_hourly(ev, rules))} "
            f"{_an_hour(rules)}."
        )
    return (
        f"The rules that you have chosen happen to favour a good player, by "
        f"{percent(ev, 2, signed=False)} of each bet. Do not expect to find them in a casino."
    )


def _long_run(page: Page, rules: Rules) -> StepText:
    return StepText(
        "The house wins in the long run",
        (
            "You go first, so when you and the dealer would both bust, you have already lost. That "
            "is how casinos make their money.",
            _house_wins(page.figures["basic"], rules),
            "You will have winning nights, but no way of raising and lowering bets after wins and "
            "losses changes the odds. What you can learn is to lose far less than most players do.",
        ),
        closing=short_pay_warning(rules),
    )


def _upcard(page: Page, rules: Rules) -> StepText:
    weakest = max(page.figures, key=page.figures.__getitem__)
    return StepText(
        "Look at the dealer's card",
        (
            "Hit takes one more card, and stand ends your turn. The awkward totals are hard 12 to "
            "16: a card may bust them, and they seldom win unless the dealer busts.",
            "So the upcard decides. With a small one the dealer must draw, and often busts. With a "
            "7 or higher the dealer usually reaches a good total.",
        ),
        bars_title=f"How often the dealer {dealer_busts(rules)}, by upcard",
        bars=tuple(
            Bar(_UPCARDS.get(up, up), busts, percent(busts, 0, signed=False), up == weakest)
            for up, busts in page.figures.items()
        ),
    )


def _insurance(page: Page, rules: Rules) -> StepText:
    tens = rules.one_deck[TEN - ACE]
    shares = {
        "What insurance needs": 1 / (1 + INSURANCE_PAYS),
        "What a deck has": tens / rules.deck_size,
    }
    return StepText(
        "A bet with a comforting name",
        (
            "When the upcard is an ace, the dealer offers insurance. It costs "
            f"{on_the_bet(INSURANCE_STAKE)} on a bet of {money(BET)}, and pays {INSURANCE_PAYS} to "
            "1 if the dealer has blackjack.",
            "It protects nothing. It is a side bet that the dealer's second card is a ten-value, "
            f"and it needs one card in {INSURANCE_PAYS + 1} to be one. Only {tens} of a deck's "
            f"{rules.deck_size} are.",
        ),
        bars_title="The share of cards that are ten-values",
        bars=tuple(Bar(name, share, chance(share, 1)) for name, share in shares.items()),
    )


def _simple_steps(page: Page, rules: Rules) -> StepText:
    return StepText(
        "A few rules for every hand",
        (
            "These were worked out for the rules of your table. Take the first that fits, if you "
            "are allowed that play.",
            when_to_insure(rules),
        ),
        items=tuple(steps_in_words(page.simple)) if page.simple else (),
    )


def _simple_cost(page: Page, rules: Rules) -> StepText:
    return StepText(
        "What keeping it simple costs",
        (
            "Basic strategy is a whole chart, with a play for every hand. You can learn it later.",
            cost_in_words(page.figures["simple"], page.figures["basic"]),
        ),
        bars_title=f"Lost in {_an_hour(rules)}",
        bars=tuple(
            _bar(_PLAYERS[name], ev, rules, ours=name == "simple")
            for name, ev in page.figures.items()
        ),
    )


def _own_chart(page: Page, rules: Rules) -> StepText:
    ordinary, own = page.figures["ordinary"], page.figures["basic"]
    return StepText(
        "It needs a chart of its own",
        (
            "The plays that are right in the ordinary game are often wrong in this one. Keeping "
            f"to them adds {percent(own - ordinary, 2, signed=False)} to the house edge.",
            _house_wins(own, rules),
            "With these rules chosen, the Chart has every play, and shows what changes from "
            "another game.",
        ),
        bars_title=f"Lost in {_an_hour(rules)}",
        bars=(
            _bar("The ordinary chart", ordinary, rules),
            _bar("This game's chart", own, rules, ours=True),
        ),
    )


def _switch_rule(page: Page, rules: Rules) -> StepText:
    assert page.switch_rule
    rule, table = page.switch_rule, switching.points_table(page.switch_rule)
    items = (
        f"{hands[0].upper()}{hands[1:]}: {' / '.join(points)}" for hands, *points in table.rows
    )
    against = f"The points are against {' / '.join(table.headers[1:])}." * bool(rules.dealer_shows)
    return StepText(
        switching.TITLE,
        (switching.HOW, f"{against} {switching.small_print(rule)}".strip()),
        items=tuple(items),
        closing=switching.cost_note(rule),
    )


def _its_price(page: Page, rules: Rules) -> StepText:
    return StepText(
        "What the game costs",
        (
            _house_wins(page.figures["basic"], rules),
            "That takes this game's own plays. With these rules chosen, the Chart has them all.",
        ),
    )


def _signals(page: Page, rules: Rules) -> StepText:
    return StepText(
        "Say it with your hand",
        (
            "A casino wants each play signalled, so that its cameras can see it.",
            "When a play is free, keep your chips: the dealer puts down a token for the bet."
            if rules.free_doubles or rules.free_splits
            else "",
        ),
    )


def _manners(page: Page, rules: Rules) -> StepText:
    return StepText(
        "At the table",
        (
            "To get chips, lay your cash on the felt between rounds. The dealer may not take it "
            "from your hand.",
            "Once the cards come, leave your bet alone. Do not touch cards that are dealt face up.",
            "Where they are dealt face down, hold them in one hand. Scrape them on the felt to "
            "hit, and tuck them under your bet to stand.",
            "Take your time, and pay no heed to anyone who says that you took the dealer's card.",
        ),
    )


def _six_to_five(page: Page, rules: Rules) -> StepText:
    full, short = (on_the_bet(Fraction(pay.replace(":", "/"))) for pay in (FULL_PAY, SHORT_PAY))
    gap = short_pay_cost(table_paying(SHORT_PAY, rules))
    return StepText(
        f"Walk past {odds(SHORT_PAY)}",
        (
            f"Some tables pay a blackjack {odds(SHORT_PAY)}, in place of "
            f"{odds(FULL_PAY)}. The numbers look bigger, but you get {short} on a bet of "
            f"{money(BET)}, and not {full}.",
            f"That one line on the felt adds {percent(gap, 2, signed=False)} to the house edge, "
            "and no skill wins it back.",
            f"The table that you have chosen pays only {odds(rules.blackjack_pays)}."
            if short_pay_cost(rules)
            else "",
            "These figures are for ordinary blackjack, and not for the game that you have chosen."
            if has_its_own_pay(rules)
            else "",
        ),
        bars_title=f"Lost in {_an_hour(rules)}",
        bars=tuple(
            _bar(f"Blackjack pays {odds(pay)}", ev, rules, ours=pay == FULL_PAY)
            for pay, ev in page.figures.items()
        ),
    )


def _side_bets(page: Page, rules: Rules) -> StepText:
    evs = {name: ev for name, ev in page.figures.items() if name in KINDS}
    sides = sorted((one for one in evs.items() if one[1] < 0), key=lambda one: -one[1])
    worse = sum(ev < page.figures["basic"] for _, ev in sides)
    share = "every one of these costs" if worse == len(sides) else f"{worse} of these cost"
    return StepText(
        "Leave the side bets",
        (
            "Most tables offer side bets, with large prizes for rare cards. Their house edge is "
            f"not posted. At their usual pays, {share} more than the game itself.",
            "Bets whose usual pays were set for other decks, and would give the house no edge with "
            "these, are left out. Do not expect to be offered them."
            if len(sides) < len(evs)
            else "",
        ),
        bars_title=f"Lost in {_an_hour(rules)}",
        bars=(
            _bar("The main game", page.figures["basic"], rules, ours=True),
            *(_bar(KINDS[name].title, ev, rules) for name, ev in sides),
        ),
    )


def _martingale(page: Page, rules: Rules) -> StepText:
    stakes = [BET * 2**losses for losses in range(_LOSSES_SHOWN)]
    return StepText(
        "A plan that cannot lose?",
        (
            "A betting system picks each bet from how the last rounds went. The best known is "
            "Martingale: bet twice as much after each loss, until you win.",
            f"That one win pays back all the losses, and {money(BET)} more. It works again and "
            "again, which is why people trust it. But see how the bets grow.",
        ),
        bars_title="Your next bet, by the losses in a row",
        bars=tuple(
            Bar(str(losses), float(stake), money(stake)) for losses, stake in enumerate(stakes)
        ),
    )


def _systems_broke(page: Page, rules: Rules) -> StepText:
    flat, martingale = (chance_text(page.figures[name]) for name in ("flat", "martingale"))
    return StepText(
        "Many small wins, and one large loss",
        (
            "That trip has just been played thousands of times under your rules. With the same "
            f"bet every round, {flat} of players went broke. With Martingale, {martingale} did.",
            "A few losses in a row are sure to come, and then the next bet is more than you have.",
        ),
        bars_title=f"Broke within {TRIP_HOURS} hours, with {money(TRIP_MONEY)}",
        bars=tuple(
            Bar(system_name(name), broke, chance_text(broke), name == "flat")
            for name, broke in sorted(page.figures.items(), key=lambda system: system[1])
        ),
    )


def _systems_edge(page: Page, rules: Rules) -> StepText:
    return StepText(
        "No system changes the edge",
        (
            "The cards do not know what you won or lost before, so every dollar that you bet "
            "meets the same odds. A system only changes how much you bet, and how far you swing.",
            _house_wins(page.figures["basic"], rules),
        ),
    )


def _evening(page: Page, rules: Rules) -> StepText:
    pace = table_pace(hands=rules.first_hands)
    return StepText(
        "How much to bring",
        (
            "Choose your bet and how long you mean to play. The figures are for the simple "
            f"strategy, the same bet on every hand, and {pace:.0f} rounds an hour.",
        ),
        closing="Bring only what you can afford to lose, and stop when it is gone.",
    )


def _next(page: Page, rules: Rules) -> StepText:
    return StepText(
        "You are ready to play",
        (
            "At the Table you play from a bankroll of make-believe money. A coach prices each "
            "mistake and tells you why. Drills ask you the hands that you find hardest, until you "
            "know them.",
            _house_wins(page.figures["basic"], rules),
            "In a casino the house wins in the long run, so play for the fun of it, and never to "
            "win back a loss.",
        ),
        closing=short_pay_warning(rules),
    )


ADVICE_PAGES: dict[str, Callable[[Page, Rules], StepText]] = {
    "long-run": _long_run,
    "upcard": _upcard,
    "insurance": _insurance,
    "simple-steps": _simple_steps,
    "simple-cost": _simple_cost,
    "own-chart": _own_chart,
    "switch-rule": _switch_rule,
    "its-price": _its_price,
    "signals": _signals,
    "manners": _manners,
    "six-to-five": _six_to_five,
    "side-bets": _side_bets,
    "martingale": _martingale,
    "systems-broke": _systems_broke,
    "systems-edge": _systems_edge,
    "evening": _evening,
    "next": _next,
}
