"""The pages on how the game is played. Each yields the paragraphs that hold under the rules."""

from collections.abc import Callable, Iterator

from twentyone.exact.short_pay import FULL_PAY, short_pay_cost
from twentyone.flow.lessons.steps import BET
from twentyone.flow.lessons.syllabus import plays_in
from twentyone.game.cards import ACE
from twentyone.game.hand import Hand, is_soft
from twentyone.game.payout import (
    DEALER_PUSHES_WITH,
    INSURANCE_STAKE,
    LONG_21_PAYS,
    MIXED_PAYS,
    SPADES_PAY,
    SUITED_PAYS,
    SURRENDER_LOSS,
    TRICK_PAYS,
)
from twentyone.game.plays import (
    DEALER_STANDS,
    FREE_DOUBLE_TOTALS,
    Action,
    allows_surrender,
    can_double,
    can_split,
    has_hole_card,
    offers_insurance,
)
from twentyone.game.rules import Rules
from twentyone.game.shown import ACE_UP
from twentyone.text.errors import either
from twentyone.words.figures import money, odds
from twentyone.words.game_notes import about_game, other_names
from twentyone.words.lesson_text import on_the_bet

_DEALERS_BLACKJACK = {
    "peek": "{} A dealer blackjack ends the round there, and takes your bet.",
    "none": "The dealer can make one too, after you have played. It then takes all that you still "
    "have staked, doubles and splits included.",
    "none-obo": "The dealer can make one too, after you have played. It then takes only your "
    "first bet.",
}
_PEEKS = (
    "The dealer peeks at the two hidden cards before you play.",
    "With an ace or a ten-value showing, the dealer peeks at the hole card before you play.",
    "You see at once if the dealer has one.",
)
"""By the number of cards shown."""


def _aim(rules: Rules) -> Iterator[str]:
    yield (
        "You play against the dealer alone, whoever else is at the table. You place a bet, and get "
        "two cards. Add them up, and that is your total. A jack, a queen or a king counts 10."
    )
    if rules.switch:
        yield "In this game you hold two such hands. Until their own lesson, we play one at a time."
    yield (
        "You win by ending nearer to 21 than the dealer. Go over 21 and you bust: you lose, even "
        "if the dealer goes over too."
    )
    yield (
        f"An ordinary win pays as much as you bet. These lessons play for {money(BET)} of "
        "make-believe money. Tap any underlined word for its meaning."
    )


def _dealer(rules: Rules) -> Iterator[str]:
    rest = "one face down, the hole card" if has_hole_card(rules) else "the rest later"
    gets = "two cards face down", f"one card face up, the upcard, and {rest}", "two cards face up"
    yield f"The dealer plays after you, and gets {gets[rules.dealer_shows]}."
    draws = f"The dealer must hit any total under {DEALER_STANDS}, and stand on the rest"
    if rules.dealer_hits_soft_17 and is_soft(Hand((ACE,)), rules):
        draws += f", except that here a soft {DEALER_STANDS} must hit too"
    yield f"{draws}."
    if rules.max_cards:
        yield f"Neither of you may hold more than {rules.max_cards} cards."
    if rules.dealer_22_pushes:
        yield (
            f"If the dealer ends on {DEALER_PUSHES_WITH}, it is a push at this table. With "
            f"{DEALER_PUSHES_WITH + 1} or more the dealer busts, and you win if you have not."
        )
    else:
        yield "If the dealer busts and you have not, you win."
    tie = "it is a push" if rules.ties == "push" else "the dealer wins at this table"
    if rules.player_21_wins:
        yield f"If your totals are equal and under 21, {tie}. If you draw to 21, you always win."
    elif rules.has_blackjacks:
        yield f"If your totals are equal, {tie}, except that a blackjack beats any other 21."
    else:
        yield f"If your totals are equal, {tie}."
    if rules.five_card_trick:
        yield "Five cards that have not bust are a five-card trick, which beats any total."
    if rules.must_hit_under:
        yield f"You may not stand on less than {rules.must_hit_under}."
    if rules.charlie:
        yield f"Here {rules.charlie} cards that have not bust are a Charlie, and beat any total."


def _values(rules: Rules) -> Iterator[str]:
    ace = "1 or 11, whichever suits the hand" if is_soft(Hand((ACE,)), rules) else "11"
    yield (
        "A number card counts its number. A jack, a queen or a king counts 10. Suits make no "
        f"difference to the total. An ace counts {ace}."
    )
    if not rules.pip_tens:
        yield "This game's Spanish decks have no pip tens: the cards numbered 10 are taken out."
    if not rules.has_blackjacks:
        yield "In this game a two-card 21 is paid like any other win."
        return
    better = f", where a better table pays {odds(FULL_PAY)}" if short_pay_cost(rules) else ""
    yield (
        "An ace and a ten-value card, as your first two cards, are a blackjack. Here it pays "
        f"{odds(rules.blackjack_pays)}{better}."
    )
    both = "it is a push" if rules.ties == "push" else "the dealer wins"
    both = "yours wins" if rules.blackjack_always_wins else both
    dealers = _DEALERS_BLACKJACK[rules.hole_card].format(_PEEKS[rules.dealer_shows])
    yield f"{dealers} If you both have one, {both}."


def _soft(rules: Rules) -> Iterator[str]:
    yield "While an ace counts 11, the hand is soft. An ace and a 6 are soft 17."
    yield (
        "One card can never bust a soft hand, because the ace drops to 1 instead. Draw a 9 to "
        "soft 17, and you have 16."
    )
    yield "Now the ace cannot drop again, so the hand is hard, like any hand without an ace."


def _double(rules: Rules) -> Iterator[str]:
    totals = {"any": "on any total", "9-11": "on hard 9, 10 or 11", "10-11": "on hard 10 or 11"}
    when = "with any number of cards" if rules.double_any_cards else "on your first two cards"
    then = "one more card, and may then go on hitting"
    then = then if rules.hit_after_double else "exactly one more card, and may not hit again"
    yield f"To double, you put a second {money(BET)} beside your bet. You get {then}."
    yield f"Here you may double {when}, {totals[rules.double_on]}."
    if rules.max_doubles > 1:
        yield "You may also redouble."
    if rules.free_doubles:
        yield "At this table the house pays for some doubles. A later lesson has more."
    one_card = "" if rules.hit_after_double else ", and one card is all that you need"
    yield f"It is for the times when you are the favourite{one_card}."
    if rules.has_blackjacks and rules.hole_card == "none":
        yield "Take care against a ten-value or an ace: a dealer blackjack would take both bets."


def _split(rules: Rules) -> Iterator[str]:
    payer = ", which at this table the house usually puts up" if rules.free_splits else ""
    yield (
        "If your first two cards have the same value, you may split them. Each card starts a "
        f"hand of its own, and the new hand needs another {money(BET)}{payer}."
    )
    then = ["You play the hands one after the other."]
    if Action.DOUBLE in plays_in(rules):
        then.append(f"A split hand {'may' if rules.double_after_split else 'may not'} double.")
    if rules.max_hands > 2:
        aces = "" if rules.resplit_aces else ", but not aces"
        then.append(f"You may split again, up to {rules.max_hands} hands{aces}.")
    if not can_split(Hand((ACE, ACE)), rules):
        then.append("Two aces cannot be split.")
    elif not rules.hit_split_aces:
        then.append("A split ace gets only one more card.")
    yield " ".join(then)
    if rules.has_blackjacks and rules.blackjack_after_split:
        yield "An ace and a king after a split count as a blackjack here, and are paid as one."
    elif rules.has_blackjacks:
        yield (
            "An ace and a king after a split are 21, but no blackjack: only the two cards first "
            "dealt can be one."
        )
    yield "That you may split does not mean that you should. Both of the hands shown are pairs."


def _surrender(rules: Rules) -> Iterator[str]:
    yield (
        "On your first two cards, before any other play, you may surrender. The hand ends, and "
        f"you lose {on_the_bet(SURRENDER_LOSS)} of your {money(BET)}."
    )
    if rules.has_blackjacks and rules.surrenders_early:
        yield "Here it is early surrender: it saves half even if the dealer has blackjack."
    elif rules.has_blackjacks:
        yield "Here it is late surrender: a dealer blackjack still takes the whole bet."
    if not allows_surrender(ACE_UP, rules):
        yield "It is not offered against an ace."
    yield "It is right only for the few hands that would lose more than half on average."


def _even_money(rules: Rules) -> Iterator[str]:
    if rules.blackjack_always_wins:
        yield (
            "At other tables, a blackjack ties with the dealer's, and against an ace you are "
            "offered even money: a sure win of just your bet."
        )
        yield "At this table your blackjack wins even against the dealer's, so keep all its pay."
    elif rules.blackjack_payout == 1 + INSURANCE_STAKE and rules.ties == "push":
        yield (
            "If you have blackjack and the dealer shows an ace, you may be offered even money: a "
            f"sure {money(BET)} now, in place of {on_the_bet(rules.blackjack_payout)} unless the "
            "dealer has blackjack too."
        )
        yield "That is exactly what insuring your blackjack comes to, so it is the same bad bet."
    else:
        yield (
            "Where blackjack pays 3 to 2, the dealer offers even money for it against an ace: a "
            "sure win of just your bet. That is insurance by another name."
        )
        yield "This table offers only plain insurance, which is no better with a blackjack."


def _winning_21s(rules: Rules) -> Iterator[str]:
    if rules.has_blackjacks and rules.blackjack_always_wins:
        yield "Your blackjack is paid even when the dealer has one too."
    if rules.player_21_wins:
        yield "When you draw to 21 you win at once, whatever the dealer would have made."
    if rules.long_21_bonuses or rules.three_card_bonuses:
        yield "Some 21s pay a bonus."
    if not rules.pip_tens:
        yield (
            "There is a catch: the 10s are taken out of the decks. Your draws bust less often, and "
            "so do the dealer's, which means that you hit more, and double less."
        )


def _bonuses(rules: Rules) -> Iterator[str]:
    if rules.long_21_bonuses:
        *shorter, (most, top) = LONG_21_PAYS.items()
        pays = [f"A 21 of {cards} cards pays {odds(pay)}." for cards, pay in shorter]
        yield " ".join([*pays, f"A 21 of {most} or more cards pays {odds(top)}."])
    if rules.three_card_bonuses:
        suited = f" In one suit they pay {odds(SUITED_PAYS)}, and in spades {odds(SPADES_PAY)}."
        yield f"6-7-8 and 7-7-7 pay {odds(MIXED_PAYS)}.{suited if rules.suited_bonuses else ''}"
    yield (
        "A doubled hand gets no bonus. With a bonus within reach, it can be right to hit a hand "
        "on which you would otherwise stand or double."
    )


def _more_doubles(rules: Rules) -> Iterator[str]:
    if rules.double_any_cards:
        yield "You may double after you have hit, with any number of cards."
    if rules.rescue:
        yield (
            "If a double draws a poor card, you may rescue it: you give up the hand, and lose "
            f"{on_the_bet(2 * SURRENDER_LOSS)} of your {money(2 * BET)}. A hand that has bust "
            "cannot be rescued."
        )
    if rules.max_doubles > 1:
        yield f"You may redouble for another card, up to {rules.max_doubles} doubles in all."


def _free_bets(rules: Rules) -> Iterator[str]:
    totals = [total for total in FREE_DOUBLE_TOTALS if can_double(Hand((2, total - 2)), rules)]
    if rules.free_doubles and totals:
        yield (
            f"On a two-card hard {either(totals)} you get a free double: the house adds the second "
            "stake. A win pays you for both, and a loss costs only your own."
        )
    if rules.free_splits and Action.SPLIT in plays_in(rules):
        yield (
            "Any pair but ten-values gets a free split. The second hand is a free hand: it can win "
            "you money, and cannot lose any. A push pays it nothing, so it plays more boldly."
        )
    if rules.dealer_22_pushes:
        yield f"The house gets this back by the dealer's {DEALER_PUSHES_WITH}, in the next lesson."


def _dealer_22(rules: Rules) -> Iterator[str]:
    yield (
        f"Here a dealer's {DEALER_PUSHES_WITH} is no bust, but a push. Only with "
        f"{DEALER_PUSHES_WITH + 1} or more does the dealer bust, and pay you as usual."
    )
    winners = {
        "a blackjack": rules.has_blackjacks,
        "any 21": rules.player_21_wins,
        "a Charlie": rules.charlie,
    }
    paid = [hand for hand, wins in winners.items() if wins]
    still_paid = f" You are still paid for {either(paid)}." if paid else ""
    yield f"A hand of yours that has bust has still lost.{still_paid}"
    yield "So waiting for the dealer to bust pays less than usual, and you hit a little more."


def _two_cards_seen(rules: Rules) -> Iterator[str]:
    yield (
        f"You see the dealer's total. From hard {DEALER_STANDS} up it is final, so standing on "
        "less is a sure loss: draw, however likely you are to bust."
    )
    yield (
        "On hard 12 to 16 the dealer must draw, and often busts. That is when to stand early, and "
        "to double and split far more than usual."
    )
    if rules.ties == "dealer":
        yield "In return, the dealer wins ties. Matching the dealer's total is not enough."
    if rules.has_blackjacks and rules.blackjack_payout == 1:
        yield "A blackjack wins only as much as you bet."
    if offers_insurance(ACE_UP, rules):
        yield "Take insurance only when you see that the hole card is a ten-value."


def _pontoon(rules: Rules) -> Iterator[str]:
    if not rules.dealer_shows:
        yield "You see neither of the dealer's cards, so only your own hand decides your play."
    if rules.five_card_trick:
        best = "A blackjack is called a pontoon, and is the best hand. " * rules.has_blackjacks
        yield (
            f"{best}A five-card trick beats any total, even 21, and wins {odds(TRICK_PAYS)} on "
            "your whole stake. The dealer can make one too. So count your cards as well as your "
            "total: with four, one more that does not bust you makes a trick."
        )
    if rules.ties == "dealer":
        yield "The dealer wins every tie."
    if rules.must_hit_under:
        yield f"Under {rules.must_hit_under} you must draw, by hitting or by doubling."
    if rules.hit_soft_21:
        yield "A soft 21 of three or four cards may draw on."
    yield other_names(rules)
    yield about_game(rules)


def _switch(rules: Rules) -> Iterator[str]:
    yield (
        f"You bet {money(BET)} on each of two hands. Before you play them you may switch: the two "
        "second cards trade places. Or you keep them as they are."
    )
    yield "The 15 and the 16 shown here are both poor. Switched, they are 20 and 11."
    if rules.has_blackjacks:
        yield "After a switch, an ace and a ten-value are an ordinary 21, and no blackjack."
    if rules.has_blackjacks and rules.blackjack_payout == 1:
        yield "In return, a blackjack wins only as much as you bet."
    if rules.dealer_22_pushes:
        yield f"The house is also paid by the push on a dealer's {DEALER_PUSHES_WITH}."


RULE_PAGES: dict[str, tuple[str, Callable[[Rules], Iterator[str]]]] = {
    "aim": ("Beat the dealer", _aim),
    "dealer": ("The dealer has no choices", _dealer),
    "values": ("What the cards count", _values),
    "soft": ("The ace bends", _soft),
    "double": ("Twice the bet, and another card", _double),
    "split": ("One pair, two hands", _split),
    "surrender": ("Giving up for half", _surrender),
    "even-money": ("Even money", _even_money),
    "spanish": ("A kinder 21", _winning_21s),
    "bonuses": ("21s that pay more", _bonuses),
    "more-doubles": ("Doubles with more room", _more_doubles),
    "free-bets": ("The house puts up the stake", _free_bets),
    "dealer-22": (f"A dealer's {DEALER_PUSHES_WITH} is not your win", _dealer_22),
    "two-cards-seen": ("Nothing is hidden", _two_cards_seen),
    "pontoon": ("Your own cards decide", _pontoon),
    "switch": ("Two hands, and a trade", _switch),
}
"""Each one's title, and its paragraphs."""
