"""The words for a reason: a maxim to remember, and the facts behind it."""

from collections.abc import Iterator
from dataclasses import asdict

from twentyone.coach.chances import STRONG
from twentyone.coach.reasons import Claim, Reason, Shift, dealer_is_pat
from twentyone.game.cards import Card, symbol
from twentyone.game.hand import TRICK_CARDS, Hand, is_soft, total
from twentyone.game.payout import INSURANCE_PAYS, TRICK_PAYS
from twentyone.game.plays import DEALER_STANDS, Action
from twentyone.game.rules import Rules
from twentyone.words.figures import odds, percent
from twentyone.words.hand_words import (
    blackjack_name,
    card_name,
    dealer_busts,
    doing,
    shown_name,
    two_hands,
)

_INSURANCE = (
    "It wins only if the dealer has blackjack. That comes {blackjack} of the time, and the bet "
    "needs {needed} to break even."
)
_BOTH_WAYS = "Against {up}, {made}, while {rival_made}."
_WORDS = {
    Claim.INSURANCE_LOSES: ("Insurance is a bad bet", _INSURANCE),
    Claim.INSURANCE_PAYS: ("Insure when tens are plentiful", _INSURANCE),
    Claim.EVEN_MONEY_LOSES: (
        "Even money is insurance in disguise",
        "The dealer ties your blackjack only {blackjack} of the time, and otherwise it pays "
        "{pays}. A sure win is worth taking only above {needed}.",
    ),
    Claim.EVEN_MONEY_PAYS: (
        "Take even money when tens are plentiful",
        "The dealer ties your blackjack {blackjack} of the time, and a sure win is worth taking "
        "from {needed}.",
    ),
    Claim.INSURANCE_IS_SURE: (
        "Insure a blackjack that you can see",
        "The hole card is a ten-value, so insurance is sure to win.",
    ),
    Claim.INSURANCE_IS_LOST: (
        "Look at the hole card first",
        "It is no ten-value, so insurance is sure to lose.",
    ),
    Claim.BLACKJACK_IN_SIGHT: (
        "The dealer's blackjack is in plain sight",
        "Surrender saves half your bet from it. Playing on {played_on}.",
    ),
    Claim.SAME_HANDS: (
        "The hands are the same either way",
        "Two cards of one value stand in the same place, so a switch makes nothing new.",
    ),
    Claim.KEEP_BLACKJACK: (
        "A blackjack counts only as dealt",
        "After a switch, an ace and a ten-value are an ordinary 21. " + _BOTH_WAYS,
    ),
    Claim.BOTH_HANDS_GAIN: ("Take the better pair of hands", _BOTH_WAYS),
    Claim.ONE_STRONG_HAND: (
        "Build up one hand",
        "The better hand gains more than the worse one gives up. " + _BOTH_WAYS,
    ),
    Claim.MEND_THE_WEAK_HAND: (
        "Look after the weaker hand",
        "The worse hand gains more than the better one gives up. " + _BOTH_WAYS,
    ),
    Claim.MUST_HIT: ("You have to draw", "A hand under {must_hit_under} may not stand."),
    Claim.RULE_OF_THUMB: (
        "A rule of thumb has its exceptions",
        "{strategy}, and so asks for {play}. With these very cards {rival} does better.",
    ),
    Claim.HOPELESS: (
        "Cut your losses",
        "{Rival} loses {rival_loss} of your bet on average. Surrender loses only {loss}.",
    ),
    Claim.BEFORE_THE_PEEK: (
        "Get out before a blackjack shows",
        "Surrender now saves half your bet even from a dealer blackjack, which comes "
        "{dealer_blackjack} of the time. {Rival} loses {rival_loss} of it on average.",
    ),
    Claim.RESCUE: (
        "Rescue a double that went wrong",
        "Standing on {hand} wins {stand_wins} of the time. {Rival} loses {rival_loss} of "
        "your stake on average, and a rescue only {loss}.",
    ),
    Claim.WORTH_PLAYING: (
        "Not bad enough to give up",
        "{Rival} costs {rival_loss} of your {bet}. {Play} {fares} on average.",
    ),
    Claim.FREE_DOUBLE: (
        "Take the free double",
        "The house puts up the extra stake, so a win pays more and a loss costs no more.",
    ),
    Claim.FREE_SPLIT: (
        "Take the free split",
        "The house stakes the second hand, so it can win you money and cannot cost you any.",
    ),
    Claim.FREE_HAND_DOUBLES: (
        "A free hand doubles boldly",
        "Doubled, it can win two bets and lose only one, so a poor card hurts less than it would "
        "on your own money.",
    ),
    Claim.BLACKJACK_TAKES_ALL: (
        "Don't raise into a blackjack",
        "The dealer has not checked for blackjack. One comes {dealer_blackjack} of the time, "
        "and it would take the extra stake for {rival} too.",
    ),
    Claim.BETTER_TOGETHER: (
        "Keep a good hand together",
        "Together these cards make {total}, which is worth more than two hands that each start "
        "with {card}.",
    ),
    Claim.TWO_LOSERS: (
        "One bad hand is cheaper than two",
        "Against {up}, two hands that each start with {card} lose more than {hand} does.",
    ),
    Claim.SPLIT_FOR_BLACKJACK: (
        "Split aces for the best hand there is",
        "Any ten-value card on a split ace makes a {blackjack_name}, which pays {pays}. Together "
        "the aces are only {total}.",
    ),
    Claim.RAISE_ON_A_STIFF: (
        "Raise when the dealer must draw to a stiff",
        "The dealer has to hit {dealer_total}, and {dealer_busts} of the time, so the more money "
        "you have out, the more you win.",
    ),
    Claim.SPLIT_ACES: (
        "Two aces are two good starts",
        "Together they are only {total}. Apart, each counts 11, and any ten-value card makes it "
        "21.",
    ),
    Claim.SPLIT_TO_WIN: (
        "Split a loser into winners",
        "Against {up}, {hand} loses on average, while two hands that each start with {card} win.",
    ),
    Claim.SPLIT_TO_WIN_MORE: (
        "Two good hands beat one",
        "Against {up}, two hands that each start with {card} win more than {hand} does.{may_bust}",
    ),
    Claim.SPLIT_TO_LOSE_LESS: (
        "Split to lose less",
        "You are behind against {up} either way, but two hands that each start with {card} lose "
        "less than {hand} does.",
    ),
    Claim.REDOUBLE: (
        "Double again for another card",
        "A doubled hand can draw only by doubling again. Standing on {hand} wins {stand_wins} of "
        "the time, and {higher} of cards improve it.",
    ),
    Claim.DOUBLE_FOR_TRICK: (
        "Double for the five-card trick",
        "{To_a_trick} {trick} of the time, and a winning trick pays {trick_pays} on the whole "
        "stake.",
    ),
    Claim.DOUBLE_AND_DRAW: (
        "A double may still draw",
        "Drawing to {hand} wins on average, and a doubled hand may go on hitting, so the bigger "
        "stake costs you no cards.",
    ),
    Claim.DOUBLE_STRONG_DRAW: (
        "Raise when one card is enough",
        "One card turns {hand} into {strong_total} or better {strong} of the time, so against "
        "{up} more money on this hand means more won.",
    ),
    Claim.DOUBLE_WEAK_DEALER: (
        "Raise when the dealer is weak",
        "With {showing}, the dealer {dealer_busts} of the time, and one card cannot bust you.",
    ),
    Claim.DOUBLE_AHEAD: (
        "Raise when you are ahead",
        "Even with only one more card, {hand} wins on average against {up}, and by enough to be "
        "worth the bigger stake.",
    ),
    Claim.PUSH_IS_WORTHLESS: (
        "A free hand plays to win",
        "A push pays a free hand no more than a loss does. Standing on {hand} pushes "
        "{stand_pushes} of the time, and wins only {stand_wins}.",
    ),
    Claim.CHARLIE_DRAW: (
        "One card from a Charlie",
        "A hand of {charlie_cards} cards wins whatever its total, and {charlie} of cards get you "
        "there without busting.",
    ),
    Claim.BONUS_DRAW: (
        "Draw for the bonus",
        "{bonus} of cards make a 21 that pays a bonus, which {rival} would give up. That tips the "
        "balance.",
    ),
    Claim.TRICK_DRAW: (
        "Draw for the five-card trick",
        "{To_a_trick} {trick} of the time, and a trick beats any total and pays {trick_pays}. "
        "Standing on {hand} wins {stand_wins} of the time.",
    ),
    Claim.NO_EDGE_TO_DOUBLE: (
        "Don't raise when you are behind",
        "Against {up}, {hand} loses on average, and {rival} would put more money on it.",
    ),
    Claim.ONE_CARD_ONLY: (
        "Keep the right to draw again",
        "A double gets just one card, and {short} of cards leave you under {dealer_stands}, where "
        "you may want another.",
    ),
    Claim.DOUBLE_LATER: (
        "See a card before you raise",
        "A hand may still double after a hit. Waiting lets you raise on a good card, and keep the "
        "stake low on a poor one.",
    ),
    Claim.ALREADY_BEATEN: (
        "The dealer has you beaten",
        "The dealer stands on {dealer_total}, so standing on {hand} is sure to lose. {Way_out}",
    ),
    Claim.TIE_LOSES: (
        "A tie is a loss",
        "The dealer stands on {dealer_total} and wins ties, so standing on {hand} is sure to lose. "
        "{Way_out}",
    ),
    Claim.BETTER_THAN_A_PUSH: (
        "Play for more than a push",
        "The dealer stands on {dealer_total}, so standing on {hand} can only tie. {Way_out}",
    ),
    Claim.CANNOT_BUST: (
        "No card can bust you",
        "{Hand} has nothing to lose by a card, and standing on it wins just {stand_wins} of the "
        "time.",
    ),
    Claim.SOFT_DRAW: (
        "A soft hand draws without busting",
        "One card cannot bust {hand}, since the ace can drop to 1. Standing on it wins "
        "{stand_wins} of the time and loses {stand_loses}.",
    ),
    Claim.DEALER_22: (
        "The dealer's 22 does not pay you",
        "The dealer makes 22 and pushes {dealer_22} of the time, so standing on {hand} wins only "
        "{stand_wins}. A card busts you {bust} of the time.",
    ),
    Claim.FEW_CARDS_BUST: (
        "Few cards can bust you",
        "Only {bust} of cards bust {hand}, while standing on it against {up} loses {stand_loses} "
        "of the time.",
    ),
    Claim.STANDING_LOSES: (
        "Standing is the bigger risk",
        "Against {up}, standing on {hand} loses {stand_loses} of the time. A card busts you "
        "{bust} of the time, but it is your better chance.",
    ),
    Claim.ALREADY_WON: (
        "You have already won",
        "The dealer takes no card on {dealer_total}, so standing on {hand} is sure to win.",
    ),
    Claim.TAKE_THE_PUSH: (
        "Settle for the push",
        "The dealer takes no card on {dealer_total}, so standing on {hand} cannot lose. {Bust} of "
        "cards bust it, and {ahead} put you ahead.",
    ),
    Claim.DEALER_IS_STIFF: (
        "The dealer must draw to a stiff",
        "The dealer has to hit {dealer_total}, and {dealer_busts} of the time. {Bust} of cards "
        "bust {hand}, and then you lose at once.",
    ),
    Claim.ALREADY_AHEAD: (
        "Don't spoil a winner",
        "Against {up}, {hand} already wins {stand_wins} of the time and loses only {stand_loses}.",
    ),
    Claim.DEALER_MAY_BUST: (
        "Let the dealer take the risk",
        "{Bust} of cards bust {hand}, and then you lose at once. Stand, and with {showing} "
        "the dealer {dealer_busts} of the time.",
    ),
    Claim.TOO_RISKY: (
        "Too high to draw to",
        "{Hand} is no favourite against {up}, but {bust} of cards bust it, and only {higher} "
        "improve it.",
    ),
    Claim.LITTLE_TO_GAIN: (
        "Few cards would help",
        "Only {higher} of cards improve {hand}, and standing on it wins or ties {holds} of the "
        "time.",
    ),
    Claim.ON_BALANCE: (
        "The figures decide",
        "No one thing settles it: over every way that the cards can fall, {play} does better than "
        "{rival}.",
    ),
}
_NEAR = 3
"""A Charlie that is more cards away than this is not worth a word."""
_STRATEGIES = {
    "simple": "The simple strategy keeps to a few rules",
    "count": "An index goes by a whole count",
}


def maxim(reason: Reason) -> str:
    """A few words to remember the reason by, with no full stop."""
    return _WORDS[reason.kind][0]


def why(reason: Reason) -> str:
    """The maxim, and then the facts that bear it out."""
    return f"{maxim(reason)}. {facts_of(reason)}"


def facts_of(reason: Reason) -> str:
    sentences = [_WORDS[reason.kind][1].format_map(_blanks(reason))]
    sentences += _also(reason)
    if reason.position.about_insurance or reason.kind is Claim.SAME_HANDS:
        return " ".join(sentences)
    if reason.shift:
        sentences.append(_shifted(reason, reason.shift))
    elif reason.close:
        sentences.append("It is a close call.")
    return " ".join(sentences)


def _also(reason: Reason) -> Iterator[str]:
    """What else speaks for the play, where the game has more to it than totals."""
    position, kind = reason.position, reason.kind
    if kind is Claim.FREE_DOUBLE and reason.rival is Action.SPLIT:
        yield "On this pair that is worth more than a split."
    if reason.play is not Action.HIT or kind is Claim.RULE_OF_THUMB:
        return
    if Action.STAND not in position.plays and kind is not Claim.MUST_HIT:
        yield _WORDS[Claim.MUST_HIT][1].format(must_hit_under=position.rules.must_hit_under)
    if reason.chances.bonus and kind is not Claim.BONUS_DRAW:
        yield f"Also, {chance(reason.chances.bonus)} of cards make a 21 that pays a bonus."
    charlie = position.rules.charlie
    if charlie and charlie <= len(position.hand.values) + _NEAR and kind is not Claim.CHARLIE_DRAW:
        yield f"Each card also brings you nearer to a Charlie, which wins with {charlie} cards."


def chance(share: float, places: int = 0) -> str:
    """A percentage that is never rounded to certainty, either way."""
    smallest = 10**-places / 100
    if 0 < share < smallest / 2:
        return f"under {percent(smallest, places, signed=False)}"
    if 1 - smallest / 2 <= share < 1 - 1e-9:
        return f"over {percent(1 - smallest, places, signed=False)}"
    return percent(share, places, signed=False)


def _blanks(reason: Reason) -> dict[str, object]:
    position, chances = reason.position, reason.chances
    rules, hand = position.rules, position.hand
    named, up = _total(hand, rules), position.up
    stake = max(1, position.played.at_risk)
    ev, rival_ev = reason.ev / stake, reason.rival_ev / stake
    # Enough places that two different losses never read the same.
    places = 1 if ev - rival_ev > 0.01 else 2
    fares = f"{'loses only' if ev < 0 else 'wins'} {_share(abs(ev), places)}"
    busts = f"{dealer_busts(rules)} {chance(chances.dealer_busts)}"
    dealer_total = _total(Hand(up.values), rules)
    showing = ("no card", shown_name(up), dealer_total)[len(up.values)]
    to_a_trick = (
        "One more card makes" if len(hand.values) + 1 == TRICK_CARDS else "Two more cards make"
    )
    return {
        **{name: chance(share) for name, share in asdict(chances).items()},
        "dealer_busts": busts,
        "may_bust": "" if dealer_is_pat(position) else f" The dealer {busts} of the time.",
        "dealer_total": dealer_total,
        "showing": f"{showing} showing",
        "Way_out": _way_out(reason),
        "To_a_trick": f"{to_a_trick} five without busting",
        "trick_pays": odds(f"{TRICK_PAYS}:1"),
        "must_hit_under": rules.must_hit_under,
        "blackjack_name": blackjack_name(rules),
        "made": _made(reason, reason.play),
        "rival_made": _made(reason, reason.rival),
        "played_on": "loses it all"
        if reason.play is Action.SURRENDER
        else "saves it all, since you may then insure",
        "total": named,
        "hand": f"your {named}",
        "Hand": f"Your {named}",
        "Bust": chance(chances.bust).capitalize(),
        "card": card_name(Card(symbol(hand.values[0]))),
        "up": shown_name(up) if up.values else "two hidden cards",
        "play": _doing(reason, reason.play),
        "Play": _doing(reason, reason.play).capitalize(),
        "rival": _doing(reason, reason.rival),
        "Rival": _doing(reason, reason.rival).capitalize(),
        "loss": _share(-ev, places),
        "rival_loss": _share(-rival_ev, places),
        "fares": fares,
        "bet": "stake" if position.doubles else "bet",
        "holds": chance(chances.stand_wins + chances.stand_pushes),
        "blackjack": chance(chances.dealer_blackjack, 1),
        "needed": chance(1 / (1 + INSURANCE_PAYS), 1),
        "pays": odds(rules.blackjack_pays),
        "charlie_cards": rules.charlie,
        "strong_total": STRONG,
        "dealer_stands": DEALER_STANDS,
        "strategy": _strategy(reason),
    }


def _total(hand: Hand, rules: Rules) -> str:
    return f"soft {total(hand, rules)}" if is_soft(hand, rules) else str(total(hand, rules))


def _strategy(reason: Reason) -> str:
    if reason.position.about_switch and reason.basis != "simple":
        return "Basic strategy switches by each hand's usual worth"
    return _STRATEGIES.get(reason.basis, "The chart treats all hands of a row alike")


def _way_out(reason: Reason) -> str:
    """What drawing offers against a dealer who takes no more cards."""
    ahead, bust = reason.chances.ahead, reason.chances.bust
    risk = f"{chance(bust)} bust you" if bust else "none can bust you"
    if ahead:
        return f"{chance(ahead).capitalize()} of cards put you ahead at once, and {risk}."
    return "Only drawing gives you a chance."


def _made(reason: Reason, way: Action) -> str:
    """Such as "switching gives 20 and 11, worth +0.70 and +0.67 of a bet"."""
    if way not in reason.worths:
        return ""
    worths = " and ".join(f"{worth:+.2f}".replace("-", "−") for worth in reason.worths[way])
    hands, unit = two_hands(reason.position, way), " of a bet" if way is reason.play else ""
    return f"{doing(reason.position, way)} gives {hands}, worth {worths}{unit}"


def _share(bets: float, places: int) -> str:
    """Such as "50%" or "50.4%"."""
    return percent(bets + 0.0, places, signed=False).replace(f".{'0' * places}%", "%")


def _doing(reason: Reason, action: Action) -> str:
    declines = action is Action.DECLINE and reason.position.about_insurance
    return "declining" if declines else doing(reason.position, action)


def _shifted(reason: Reason, shift: Shift) -> str:
    tens, usual = chance(shift.tens), chance(shift.usual_tens)
    facts = "" if tens == usual else f": {tens} of them are tens, against {usual} in a full shoe"
    usual_play = _doing(reason, shift.usual_play)
    return f"The chart asks for {usual_play}, but the cards left change that{facts}."
