"""Why the right play is right: the most telling of the things that are true of the position.

Each kind of reason makes a claim. It is given only where the solver's figures bear that claim out,
so it holds under any rules, cards and count.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from math import inf

from twentyone.coach.chances import Chances, bonus_in_reach, chances_of
from twentyone.coach.decision import TIE, Evaluation, Position
from twentyone.game.cards import ACE, TEN, VALUES
from twentyone.game.hand import TRICK_CARDS, Hand, is_blackjack, is_bust, is_soft, total
from twentyone.game.payout import Played, insurance_net, settle
from twentyone.game.plays import DEALER_STANDS, Action, can_double, dealer_hits
from twentyone.strategy.player import answer

CLOSE = 0.01
"""Plays that are nearer than this, in bets, are a close call."""
FEW = 1 / 3
"""A chance below this may be called small, and one above it large."""
OFTEN_STRONG = 0.4
WEAK_DEALER = 0.3
"""An upcard with which the dealer goes over 21 this often is weak."""

_TEMPTS = {Action.SURRENDER: 0.03, Action.DOUBLE: 0.1, Action.SPLIT: 0.5}
"""How near these plays must come, in bets, for a player to think of them."""
_BLACKJACK, _TWENTY = Hand((ACE, TEN)), Hand((ACE, 9))


class Claim(StrEnum):
    """What a reason claims. `words.reasons` has the words."""

    INSURANCE_LOSES = auto()
    INSURANCE_PAYS = auto()
    EVEN_MONEY_LOSES = auto()
    EVEN_MONEY_PAYS = auto()
    INSURANCE_IS_SURE = auto()
    INSURANCE_IS_LOST = auto()
    BLACKJACK_IN_SIGHT = auto()
    SAME_HANDS = auto()
    KEEP_BLACKJACK = auto()
    BOTH_HANDS_GAIN = auto()
    ONE_STRONG_HAND = auto()
    MEND_THE_WEAK_HAND = auto()
    MUST_HIT = auto()
    RULE_OF_THUMB = auto()
    """The strategy in force asks for a play that is not the best for these very cards."""
    HOPELESS = auto()
    BEFORE_THE_PEEK = auto()
    RESCUE = auto()
    WORTH_PLAYING = auto()
    FREE_DOUBLE = auto()
    FREE_SPLIT = auto()
    FREE_HAND_DOUBLES = auto()
    BLACKJACK_TAKES_ALL = auto()
    BETTER_TOGETHER = auto()
    TWO_LOSERS = auto()
    SPLIT_FOR_BLACKJACK = auto()
    SPLIT_ACES = auto()
    RAISE_ON_A_STIFF = auto()
    SPLIT_TO_WIN = auto()
    SPLIT_TO_WIN_MORE = auto()
    SPLIT_TO_LOSE_LESS = auto()
    REDOUBLE = auto()
    DOUBLE_FOR_TRICK = auto()
    DOUBLE_AND_DRAW = auto()
    DOUBLE_STRONG_DRAW = auto()
    DOUBLE_WEAK_DEALER = auto()
    DOUBLE_AHEAD = auto()
    PUSH_IS_WORTHLESS = auto()
    CHARLIE_DRAW = auto()
    BONUS_DRAW = auto()
    TRICK_DRAW = auto()
    NO_EDGE_TO_DOUBLE = auto()
    ONE_CARD_ONLY = auto()
    DOUBLE_LATER = auto()
    ALREADY_BEATEN = auto()
    TIE_LOSES = auto()
    BETTER_THAN_A_PUSH = auto()
    CANNOT_BUST = auto()
    SOFT_DRAW = auto()
    DEALER_22 = auto()
    FEW_CARDS_BUST = auto()
    STANDING_LOSES = auto()
    ALREADY_WON = auto()
    TAKE_THE_PUSH = auto()
    DEALER_IS_STIFF = auto()
    ALREADY_AHEAD = auto()
    DEALER_MAY_BUST = auto()
    TOO_RISKY = auto()
    LITTLE_TO_GAIN = auto()
    ON_BALANCE = auto()
    """Nothing stands out, and the EVs alone decide."""


@dataclass(frozen=True)
class Shift:
    """The cards left have changed the chart's play. `tens` is the share of ten-values."""

    usual_play: Action
    tens: float
    usual_tens: float


@dataclass(frozen=True)
class Reason:
    """Why `play` is better than `rival`. The EVs are in bets, and `worths` as in `Evaluation`."""

    kind: Claim
    position: Position
    basis: str
    play: Action
    rival: Action
    ev: float
    rival_ev: float
    chances: Chances
    shift: Shift | None = None
    worths: Mapping[Action, tuple[float, float]] = field(default_factory=dict)

    @property
    def close(self) -> bool:
        return self.play is not self.rival and 0 <= self.ev - self.rival_ev < CLOSE


def reason_for(evaluation: Evaluation, instead_of: Action | None = None) -> Reason:
    """The case for the right play against the one taken, or else the most tempting."""
    position, play, ev = evaluation.position, evaluation.best, evaluation.ev
    if position.charted and not position.foregone:
        chances = chances_of(evaluation)
    else:
        chances = Chances(dealer_blackjack=evaluation.dealer.get("blackjack", 0.0))
    taken = instead_of if instead_of in ev and instead_of is not play else None
    rival = taken or _tempting(evaluation, chances)
    kind = next(_true_kinds(evaluation, rival, chances), Claim.ON_BALANCE)
    return Reason(
        kind,
        position,
        evaluation.basis,
        play,
        rival,
        ev[play],
        ev[rival],
        chances,
        _shift(evaluation),
        evaluation.worths,
    )


def is_even_money(position: Position) -> bool:
    """Whether insuring this hand wins just its bet, whatever the dealer holds."""
    played, rules = position.played, position.rules
    return position.about_insurance and all(
        settle(played, dealer, rules)[1] + insurance_net(dealer, rules) == 1
        for dealer in (_BLACKJACK, _TWENTY)
    )


def dealer_is_pat(position: Position) -> bool:
    """Whether the cards shown are all that the dealer will have."""
    shown = Hand(position.up.values)
    return len(shown.values) == 2 and not dealer_hits(shown, position.rules)


def _dealer_is_stiff(position: Position, chances: Chances) -> bool:
    """Whether the dealer is seen to hold a hand that must draw, and that often busts by it."""
    shown, rules = Hand(position.up.values), position.rules
    draws = len(shown.values) == 2 and dealer_hits(shown, rules)
    return draws and is_bust(shown.plus(TEN), rules) and chances.dealer_busts >= WEAK_DEALER


def _tempting(evaluation: Evaluation, chances: Chances) -> Action:
    """A raise that would be right but for a dealer blackjack, or else the next best play.

    One that is far behind gives way to a plain hit or stand, unless it is a double on a total
    that players are used to doubling.
    """
    play, ev = evaluation.best, evaluation.ev
    others = sorted(set(ev) - {play}, key=lambda action: (-ev[action], action))
    spoilt = [action for action in others if _spoilt_by_blackjack(evaluation, action, chances)]
    near = [action for action in others if ev[play] - ev[action] < _TEMPTS.get(action, inf)]
    invites = chances.strong >= OFTEN_STRONG and not chances.bust and play is Action.HIT
    usual = [Action.DOUBLE] if invites and Action.DOUBLE in others else []
    return [*spoilt, *usual, *near, *others, play][0]


def _true_kinds(evaluation: Evaluation, rival: Action, chances: Chances) -> Iterator[Claim]:
    """The kinds whose claims hold, the most telling first."""
    position, play, ev = evaluation.position, evaluation.best, evaluation.ev
    if ev[play] < ev[rival] - TIE:
        yield Claim.RULE_OF_THUMB
    elif not position.is_choice:
        yield Claim.MUST_HIT
    elif position.about_switch:
        yield _for_switch(evaluation, rival)
    elif position.foregone:
        sure = Claim.INSURANCE_IS_SURE if play is Action.INSURE else Claim.INSURANCE_IS_LOST
        yield sure if position.about_insurance else Claim.BLACKJACK_IN_SIGHT
    elif position.about_insurance:
        pays, loses = Claim.INSURANCE_PAYS, Claim.INSURANCE_LOSES
        if is_even_money(position):
            pays, loses = Claim.EVEN_MONEY_PAYS, Claim.EVEN_MONEY_LOSES
        yield pays if play is Action.INSURE else loses
    elif play is Action.SURRENDER:
        yield _for_surrender(position, chances)
    elif rival is Action.SURRENDER and (ev[play] < 0 or play is Action.DECLINE):
        yield Claim.WORTH_PLAYING
    elif play is Action.SPLIT:
        yield from _for_split(position, ev, chances)
    else:
        behind = max(ev.values()) < 0
        if _spoilt_by_blackjack(evaluation, rival, chances):
            yield Claim.BLACKJACK_TAKES_ALL
        if position.is_free(play):
            yield Claim.FREE_DOUBLE
        if rival is Action.SPLIT:
            yield Claim.TWO_LOSERS if behind else Claim.BETTER_TOGETHER
        if rival is Action.DOUBLE and behind and not position.is_free(rival):
            yield Claim.NO_EDGE_TO_DOUBLE
        if play is Action.DOUBLE:
            yield from _for_double(position, ev[play], chances)
        elif play is Action.HIT:
            yield from _for_hit(evaluation, rival, chances)
        else:
            yield from _for_stand(position, chances)
        if rival is Action.SURRENDER:
            yield Claim.WORTH_PLAYING


def _for_switch(evaluation: Evaluation, rival: Action) -> Claim:
    """The better hands of the two ways are compared, and so are the worse."""
    position, play = evaluation.position, evaluation.best
    hands = position.hand, position.partner or Hand()
    if play is Action.KEEP and any(is_blackjack(hand, position.rules) for hand in hands):
        return Claim.KEEP_BLACKJACK
    if any(one == other for one, other in zip(*(hand.values for hand in hands), strict=True)):
        return Claim.SAME_HANDS
    (low, high), (rival_low, rival_high) = (sorted(evaluation.worths[way]) for way in (play, rival))
    if low < rival_low:
        return Claim.ONE_STRONG_HAND
    return Claim.MEND_THE_WEAK_HAND if high < rival_high else Claim.BOTH_HANDS_GAIN


def _for_surrender(position: Position, chances: Chances) -> Claim:
    if position.played.doubles:
        return Claim.RESCUE
    escapes = settle(position.played._replace(surrendered=True), _BLACKJACK, position.rules)[1] > -1
    return Claim.BEFORE_THE_PEEK if escapes and chances.dealer_blackjack else Claim.HOPELESS


def _for_split(position: Position, ev: Mapping[Action, float], chances: Chances) -> Iterator[Claim]:
    """The pair kept together is worth its best play, whichever was tried."""
    split, together = ev[Action.SPLIT], max(ev[play] for play in ev if play is not Action.SPLIT)
    if position.is_free(Action.SPLIT):
        yield Claim.FREE_SPLIT
    if position.hand.values[0] == ACE:
        made = Played(Hand((ACE, TEN), from_split=True))
        if settle(made, _TWENTY, position.rules)[1] > 1:
            yield Claim.SPLIT_FOR_BLACKJACK
        yield Claim.SPLIT_ACES
    if split > max(0, together) and _dealer_is_stiff(position, chances):
        yield Claim.RAISE_ON_A_STIFF
    if together <= split <= 0:
        yield Claim.SPLIT_TO_LOSE_LESS
    if together <= split:
        yield Claim.SPLIT_TO_WIN if together < 0 else Claim.SPLIT_TO_WIN_MORE


def _for_double(position: Position, ev: float, chances: Chances) -> Iterator[Claim]:
    draws_on = position.rules.hit_after_double
    if position.played.doubles and not draws_on:
        yield Claim.REDOUBLE
    if not position.played.at_risk:
        yield Claim.FREE_HAND_DOUBLES
    if ev > 0:
        if _goes_for_a_trick(position, chances) and (draws_on or _one_from_a_trick(position)):
            yield Claim.DOUBLE_FOR_TRICK
        if _dealer_is_stiff(position, chances):
            yield Claim.RAISE_ON_A_STIFF
        if draws_on:
            yield Claim.DOUBLE_AND_DRAW
        if chances.strong >= OFTEN_STRONG and total(position.hand, position.rules) < DEALER_STANDS:
            yield Claim.DOUBLE_STRONG_DRAW
        if chances.dealer_busts >= WEAK_DEALER and not chances.bust:
            yield Claim.DOUBLE_WEAK_DEALER
        yield Claim.DOUBLE_AHEAD


def _one_from_a_trick(position: Position) -> bool:
    return len(position.hand.values) + 1 == TRICK_CARDS


def _goes_for_a_trick(position: Position, chances: Chances) -> bool:
    """Whether the next card can make one, or two more often do."""
    return chances.trick > (0 if _one_from_a_trick(position) else FEW)


def _for_hit(evaluation: Evaluation, rival: Action, chances: Chances) -> Iterator[Claim]:
    position, ev = evaluation.position, evaluation.ev
    lead = ev[Action.HIT] - ev[rival]
    if chances.charlie and rival is Action.STAND:
        yield Claim.CHARLIE_DRAW
    if bonus_in_reach(evaluation) > max(0, lead):
        yield Claim.BONUS_DRAW
    rules = position.rules
    if rival is Action.DOUBLE:
        if rules.hit_after_double:
            if any(can_double(position.hand.plus(value), rules) for value in VALUES):
                yield from () if position.doubles else [Claim.DOUBLE_LATER]
        elif chances.short:
            yield Claim.ONE_CARD_ONLY
        elif _goes_for_a_trick(position, chances):
            yield Claim.TRICK_DRAW
        return
    if Action.STAND not in position.plays:
        yield Claim.MUST_HIT
    if _goes_for_a_trick(position, chances):
        yield Claim.TRICK_DRAW
    short = total(position.hand, rules) < DEALER_STANDS
    if not (short or position.played.at_risk) and chances.stand_pushes > lead:
        yield Claim.PUSH_IS_WORTHLESS
    if dealer_is_pat(position) and not chances.stand_wins:
        level = total(position.hand, rules) == total(Hand(position.up.values), rules)
        lost = Claim.TIE_LOSES if level else Claim.ALREADY_BEATEN
        yield lost if chances.stand_loses else Claim.BETTER_THAN_A_PUSH
    if not chances.bust:
        yield (Claim.SOFT_DRAW if is_soft(position.hand, position.rules) else Claim.CANNOT_BUST)
    # If the 22 were a bust, standing would gain this much more than hitting would.
    if chances.dealer_22 * chances.bust > lead and short:
        yield Claim.DEALER_22
    if chances.stand_loses > chances.stand_wins:
        yield Claim.FEW_CARDS_BUST if chances.bust < FEW else Claim.STANDING_LOSES


def _for_stand(position: Position, chances: Chances) -> Iterator[Claim]:
    if dealer_is_pat(position):
        if not chances.stand_loses:
            yield Claim.ALREADY_WON if chances.stand_wins else Claim.TAKE_THE_PUSH
        return
    stiff = chances.bust and total(position.hand, position.rules) < DEALER_STANDS
    if stiff and _dealer_is_stiff(position, chances):
        yield Claim.DEALER_IS_STIFF
    if stiff and chances.dealer_busts + chances.dealer_22 >= WEAK_DEALER:
        yield Claim.DEALER_MAY_BUST
    if chances.stand_wins > chances.stand_loses:
        yield Claim.ALREADY_AHEAD
    if chances.bust > chances.higher:
        yield Claim.TOO_RISKY
    if stiff:
        yield Claim.DEALER_MAY_BUST
    if chances.higher < FEW:
        yield Claim.LITTLE_TO_GAIN


def _spoilt_by_blackjack(evaluation: Evaluation, rival: Action, chances: Chances) -> bool:
    """Whether `rival` would be the better play if a dealer blackjack left its extra stake alone."""
    position, play, ev = evaluation.position, evaluation.best, evaluation.ev
    played, rules = position.played, position.rules
    if not chances.dealer_blackjack or rival not in (Action.DOUBLE, Action.SPLIT):
        return False

    def lost(action: Action) -> float:
        hands = {Action.DOUBLE: [played.doubled(rules)], Action.SPLIT: played.split(rules)}
        return -float(sum(settle(one, _BLACKJACK, rules)[1] for one in hands.get(action, [played])))

    return chances.dealer_blackjack * (lost(rival) - lost(play)) > ev[play] - ev[rival] >= 0


def _shift(evaluation: Evaluation) -> Shift | None:
    position, shoe = evaluation.position, evaluation.shoe
    if evaluation.basis not in ("count", "perfect") or position.unseen is None:
        return None
    if position.about_switch or position.foregone:
        return None
    usual = answer(position.view, evaluation.chart.choose)
    if usual is evaluation.best:
        return None
    deck = position.rules.one_deck
    return Shift(usual, shoe[TEN - ACE] / sum(shoe), deck[TEN - ACE] / sum(deck))
