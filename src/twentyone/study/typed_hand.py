"""A hand and the dealer's cards as players say them: "K6 v T", "hard 16 vs 10", "T8 v T9"."""

import re
from collections.abc import Sequence
from numbers import Integral
from typing import Any

from twentyone.game.cards import ACE, SUITS, TEN, Card, Cards, parse_cards, parse_values, symbol
from twentyone.game.hand import ACE_BONUS, TRICK_CARDS, TWENTY_ONE, Hand, is_bust, total
from twentyone.game.payout import Played, suit_matters
from twentyone.game.plays import Action, can_hit, can_split, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.strategy.rows import ALL_ROWS, Row
from twentyone.text.errors import InputError, quoted

LONGEST_TEXT = 400

TwoHands = tuple[tuple[Card, ...], tuple[Card, ...]]

_NAMED = {
    "A": "ace",
    "2": "two|deuce",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "T": "ten",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
_VERSUS = r"(?i)(?:(?:versus|vs?)\b\.?|against|vs?(?=[\dATJQK]\S?$))(?: (?:the )?dealer(?:'?s)?\b)?"
_RANK = r"(10|[2-9ATJQK])"
_PAIR = rf"(?i)(?:a )?pair (?:of )?{_RANK}(?:'?s)?|{_RANK}'?s"
_TOTAL = r"(?i)(?:(h)(?:ard)?|(s)(?:oft)?)?[ -]?(\d{1,3})"
_CARD = rf"{_RANK}(?:[CDHS{SUITS}♧♢♡♤][\ufe0e\ufe0f]?)?"
_ONE_CARD, _CARDS = f"(?i){_CARD}", f"(?i)(?:{_CARD}[ ,]*)+"
_BETWEEN_HANDS = r"(?i) ?(?:[/|&;]|\band\b) ?"
_NOTHING = "(?i)any|none|nothing"
_WHAT_TO_GIVE = (
    "your hand alone, as in 'T 5' or '15'",
    "your hand and then the upcard, as in 'T 6 v 9' or '16 9'",
    "your hand and then both of the dealer's cards, as in 'T 8 v T 9' or '16 v hard 9'",
)
"""By the number of cards that the dealer shows."""


def hand_and_shown(rules: Rules, *texts: str) -> tuple[str, str]:
    """Splits at a "v"; or else before the last texts, or the last words of one."""
    text = _plain(" ".join(texts))
    parts = re.split(_VERSUS, text)
    if len(parts) == 1:
        pieces = [_plain(one) for one in texts if one.strip()]
        pieces = pieces if pieces[1:] else re.findall("[^ ,]+", text)
        own = len(pieces) - _dealers_pieces(pieces, rules)
        parts = [" ".join(pieces[:own]), " ".join(pieces[own:])]
    parts = [part.strip(" ,") for part in parts]
    if len(parts) != 2 or not parts[0] or (rules.dealer_shows and not parts[1]):
        given = f", not {quoted(text)}" if text else ""
        raise InputError(f"give {_WHAT_TO_GIVE[rules.dealer_shows]}{given}")
    return parts[0], parts[1]


def _dealers_pieces(pieces: list[str], rules: Rules) -> int:
    """How many of the last pieces are meant as the dealer's, even if she shows no such cards."""
    if len(pieces) < 2 or rules.dealer_shows == 1:
        return min(rules.dealer_shows, 1)
    if rules.dealer_shows == 2:
        two_cards = all(re.fullmatch(_ONE_CARD, piece) for piece in pieces[-2:])
        return 2 if two_cards or pieces[-2].lower() in ("hard", "soft") else 1
    if rules.switch and not re.fullmatch(_ONE_CARD, pieces[-1]):
        return 0
    # "T5 6" and "hard 16 9" are hands against an upcard, and "T 5 6" is three cards.
    hand = " ".join(pieces[:-1])
    is_whole = re.fullmatch(_TOTAL, hand) or (len(pieces) == 2 and re.fullmatch(_CARDS, hand))
    return int(bool(is_whole) and not re.fullmatch(_ONE_CARD, hand))


def read_shown(up: Cards | None, rules: Rules) -> tuple[Card, ...] | Row:
    """As many cards as the dealer shows, or the total of two. A lone ace may be called 11."""
    # "a 6" is a six, but "A 6" is two cards.
    article = r"^(?:a|[Aa]n) " if rules.dealer_shows < 2 else "^[Aa]n "
    text = re.sub(article, "", _plain(up)) if isinstance(up, str) else up
    said = str(text) if isinstance(text, str | Integral) else ""
    if text is None or re.fullmatch(_NOTHING, said):
        cards: tuple[Card, ...] = ()
    elif rules.dealer_shows == 2 and said and not re.fullmatch(_ONE_CARD, said):
        if isinstance(held := read_hand(said), Row):
            return held
        cards = held
    else:
        cards = parse_cards(ACE if said == str(ACE + ACE_BONUS) else text)
    if len(cards) != rules.dealer_shows:
        given = f", not {quoted(up)}" if cards else ""
        shows = ("no card", "one card", "two cards")[rules.dealer_shows]
        raise InputError(
            f"the dealer shows {shows} in this game{given}: "
            f"give {_WHAT_TO_GIVE[rules.dealer_shows]}"
        )
    return cards


def ways_to_show(up: tuple[Card, ...] | Row) -> list[tuple[Card, ...]]:
    """The cards themselves, or each two that make the total. The upcard is the higher, no ace."""
    if not isinstance(up, Row):
        return [up]
    if up.kind == "soft" or up.number == TWENTY_ONE:
        return [parse_cards((up.number - ACE - ACE_BONUS, ACE))]
    highs = range(min(TEN, up.number - 2), (up.number - 1) // 2, -1)
    return [parse_cards((high, up.number - high)) for high in highs]


def read_hand(hand: Cards) -> tuple[Card, ...] | Row:
    """Whatever reads as two or more cards is cards, and so is a pair. A total is its row."""
    if isinstance(hand, Integral) and not isinstance(hand, bool):
        hand = str(hand)
    if not isinstance(hand, str):
        return parse_cards(hand)
    text = _plain(hand)
    if pair := re.fullmatch(_PAIR, text):
        return parse_cards([pair[1] or pair[2]] * 2)
    said = re.fullmatch(_TOTAL, text)
    if not said or (text.isdigit() and re.fullmatch(f"{_RANK}{{2,}}", text)):
        return _loose_cards(text)
    row = Row("soft" if said[2] else "hard", int(said[3]))
    if row.number > TWENTY_ONE:
        raise InputError(f"{quoted(hand)} is bust: there is no play")
    if row not in ALL_ROWS:
        lowest = min(one.number for one in ALL_ROWS if one.kind == row.kind)
        raise InputError(
            f"no hand is a {row}: {row.kind} totals go from {lowest} to {TWENTY_ONE}, "
            f"and cards are written as in '{symbol(TEN)} 6'"
        )
    return row


def read_two_hands(hand: object, rules: Rules) -> TwoHands | None:
    """The hands of "T5 / 6T", or in Switch of "T5 6T" or a list of two. `None` if it is one hand.

    Four loose cards are one hand, unless they would be bust.
    """
    if not isinstance(hand, str):
        return _two_hands(hand, rules) if isinstance(hand, list | tuple) and rules.switch else None
    text = _plain(hand)
    marked = re.split(_BETWEEN_HANDS, text)
    if rules.switch:
        for pieces in marked, text.split(","), text.split(), re.split("[ ,]+", text):
            if found := _two_hands(pieces, rules):
                return found
    if len(marked) == 2 and not all(re.fullmatch(_ONE_CARD, one) for one in marked):
        if rules.switch:
            raise InputError(
                f"give each of the two hands its two cards, as in 'T5 / 6T', not {quoted(hand)}"
            )
        if _two_hands(marked, rules):
            raise InputError(f"{quoted(hand)} is two hands, and these rules have no `switch`")
    return None


def _two_hands(pieces: Sequence[Any], rules: Rules) -> TwoHands | None:
    try:
        hands = [_loose_cards(one) if isinstance(one, str) else parse_cards(one) for one in pieces]
    except InputError:
        return None
    cards = tuple(card for hand in hands for card in hand)
    if len(cards) != 4:
        return None
    in_twos = len(hands) == len(hands[0]) == 2
    too_many = len(hands) in (1, 4) and is_bust(Hand(parse_values(cards)), rules)
    return (cards[:2], cards[2:]) if in_twos or too_many else None


def _loose_cards(text: str) -> tuple[Card, ...]:
    return parse_cards(re.sub(r"(?<=\S) ?[-+/] ?(?=\S)", " ", text))


def spell_cards(cards: tuple[Card, ...], rules: Rules) -> str:
    """Their values, each with its suit if that could matter under these rules."""
    return " ".join(
        symbol(card.value) + card.suit
        if card.suit and suit_matters(Hand((card.value,)), rules)
        else symbol(card.value)
        for card in cards
    )


def _plain(text: str) -> str:
    """With single spaces, and with cards that are spelt out as their ranks."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"{quoted(text)} is too long to be a hand")
    text = " ".join(text.replace("\u2019", "'").split())
    for rank, names in _NAMED.items():
        text = re.sub(rf"(?i)\b(?:{names})(?:e?(s))?\b", rf"{rank}\1", text)
    return text


def with_stake(rules: Rules, hand: Hand, up: Shown, hands: int, doubles: int, free: bool) -> Played:
    """The hand with its stake, if the rules let it come by that."""
    _check(hand, hands, rules)
    undoubled = len(hand.values) - doubles
    if undoubled < 2:
        raise InputError(
            f"a doubled hand includes each card that it drew, so {quoted(str(hand))} is too short"
        )
    stake = Played(hand)
    if free:
        pair = Played(Hand(hand.values[:1] * 2))
        stake = pair.split(rules)[1]
        if not stake.free:
            raise InputError(
                f"{pair.hand} is not split free: a free hand begins with the card that was split"
            )
    # The last cards are taken to be the doubles', unless only an earlier double explains them.
    for first in range(undoubled, 1, -1) if rules.hit_after_double else [undoubled]:
        played = stake
        for size in range(first, first + doubles):
            played = played._replace(hand=hand._replace(values=hand.values[:size]))
            if Action.DOUBLE not in legal_plays(played.hand, up, rules, hands, played.doubles):
                break
            played = played.doubled(rules)
        else:
            return played._replace(hand=hand)
    raise InputError(
        f"these rules do not allow {played.hand} to double: give the cards as they came"
    )


def _check(hand: Hand, hands: int, rules: Rules) -> None:
    """Refuses a hand with nothing to decide. The order of its later cards does not matter."""
    size = len(hand.values)
    if size < 2:
        raise InputError(f"a hand needs at least two cards, such as 'T 6', not {quoted(str(hand))}")
    if is_bust(hand, rules):
        raise InputError(f"{quoted(str(hand))} is bust at {total(hand, rules)}: there is no play")
    trick = TRICK_CARDS if rules.five_card_trick else None
    limits = {"charlie": rules.charlie, "max_cards": rules.max_cards, "five_card_trick": trick}
    for name, limit in limits.items():
        if limit is not None and size > limit:
            raise InputError(f"a hand cannot have {size} cards: `{name}` makes it stand at {limit}")
    if hand.from_split:
        pair = Hand(hand.values[:1] * 2)
        if not can_split(pair, rules):
            raise InputError(f"these rules do not allow {pair} to be split")
        if hands > 2 and not can_split(pair._replace(from_split=True), rules):
            raise InputError(f"these rules do not allow {pair} to be split into {hands} hands")
        if size > 2 and not can_hit(pair._replace(from_split=True), rules):
            raise InputError("a split ace gets only one card, unless `hit_split_aces` is on")
