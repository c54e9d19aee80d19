"""A hand and an upcard as players say them: "K6 v T", "hard 16 vs 10", "8s against an ace"."""

import re
from numbers import Integral

from twentyone.game.cards import ACE, TEN, Card, Cards, parse_cards, symbol
from twentyone.game.hand import ACE_BONUS, TWENTY_ONE, Hand, is_bust, total
from twentyone.game.payout import Played, suit_matters
from twentyone.game.plays import Action, can_hit, can_split, legal_plays
from twentyone.game.rules import Rules
from twentyone.game.shown import Shown
from twentyone.strategy.rows import ALL_ROWS, Row
from twentyone.text.errors import InputError, quoted

LONGEST_TEXT = 400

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


def hand_and_upcard(*texts: str) -> tuple[str, str]:
    """Splits at a "v"; or else before the last of several texts, or the last word of one."""
    text = _plain(" ".join(texts))
    parts = re.split(_VERSUS, text)
    if len(parts) == 1 and texts[1:]:
        parts = [" ".join(texts[:-1]), texts[-1]]
    elif len(parts) == 1:
        parts = re.split(r"[ ,](?=[^ ,]+$)", text)
    parts = [part.strip(" ,") for part in parts]
    if len(parts) != 2 or not all(parts):
        given = f", not {quoted(text)}" if text else ""
        raise InputError(f"give your hand and then the upcard, as in 'T 6 v 9' or '16 9'{given}")
    return parts[0], parts[1]


def read_upcard(up: Cards) -> Card:
    """One card. An ace may be called 11, as on many charts."""
    # "a 6" is a six, but "A 6" is two cards.
    text = re.sub(r"^(?:a|[Aa]n) ", "", _plain(up)) if isinstance(up, str) else up
    if isinstance(text, str | Integral) and str(text) == str(ACE + ACE_BONUS):
        text = ACE
    if len(cards := parse_cards(text)) != 1:
        raise InputError(f"the upcard must be one card, not {quoted(up)}")
    return cards[0]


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
        return parse_cards(re.sub(r"(?<=\S) ?[-+/] ?(?=\S)", " ", text))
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
    played = Played(hand._replace(values=hand.values[:undoubled]))
    if free:
        pair = Played(Hand(hand.values[:1] * 2))
        played = pair.split(rules)[1]._replace(hand=played.hand)
        if not played.free:
            raise InputError(
                f"{pair.hand} is not split free: a free hand begins with the card that was split"
            )
    for value in hand.values[undoubled:]:
        if Action.DOUBLE not in legal_plays(played.hand, up, rules, hands, played.doubles):
            raise InputError(
                f"these rules do not allow {played.hand} to double: give the cards as they came"
            )
        played = played.doubled(rules)._replace(hand=played.hand.plus(value))
    return played


def _check(hand: Hand, hands: int, rules: Rules) -> None:
    """Refuses a hand with nothing to decide. The order of its later cards does not matter."""
    size = len(hand.values)
    if size < 2:
        raise InputError(f"a hand needs at least two cards, such as 'T 6', not {quoted(str(hand))}")
    if is_bust(hand, rules):
        raise InputError(f"{quoted(str(hand))} is bust at {total(hand, rules)}: there is no play")
    for name, limit in (("charlie", rules.charlie), ("max_cards", rules.max_cards)):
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
